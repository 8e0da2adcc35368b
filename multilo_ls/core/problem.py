from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from pydantic import ValidationError


class Problem(Exception):  # noqa: N818
    """An expected failure. Its message is written for the writer, or for a model: what happened, and what to do."""


def faults_of(error: "ValidationError") -> str:
    """Each wrong field by name, without the value, which may be a key or a whole manuscript."""
    return "; ".join(f"{'.'.join(map(str, one['loc'])) or 'input'}: {one['msg']}" for one in error.errors())
