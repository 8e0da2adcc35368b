class Problem(Exception):  # noqa: N818
    """An expected failure. Its message is written for the writer, or for a model: what happened, and what to do."""
