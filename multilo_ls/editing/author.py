from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Author:
    """Who makes a change. Changes that share a `run_id` are one version, and are undone together."""

    run_id: str = ""
    agent: str = ""
    model: str = ""
    """A change with a model enters the AI-use log."""


WRITER = Author()
