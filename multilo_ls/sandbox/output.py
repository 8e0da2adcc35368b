from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

MAX_OUTPUT_CHARACTERS = 20_000
TOO_MUCH_OUTPUT = f"The code printed more than {MAX_OUTPUT_CHARACTERS:,} characters and was stopped. Print less."


@dataclass(frozen=True, slots=True)
class Output:
    text: str
    """What the code printed."""
    error: str | None = None
    """Why it did not finish, in words that the model can act on."""
    read: tuple[Path, ...] = ()
    """The project's files that it opened. For native code, all that it could have."""
    listed: tuple[Path, ...] = ()
    """Those whose name or size it saw."""
    files: Mapping[str, bytes] = field(default_factory=dict)
    """What it wrote, by path relative to the project. None of that is in the project yet."""


def too_slow(seconds: float) -> str:
    return f"The code ran for more than {seconds:g} s and was stopped."
