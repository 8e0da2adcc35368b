"""What a run or a background job reports. Progress, the terminal and the editor all read this one stream."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from multilo_ls.core.finding import Severity


@dataclass(frozen=True, slots=True)
class Text:
    """A piece of the model's streamed answer."""

    text: str


@dataclass(frozen=True, slots=True)
class ToolUse:
    name: str
    arguments: Mapping[str, object]


@dataclass(frozen=True, slots=True)
class Notice:
    message: str
    severity: Severity = Severity.INFO


@dataclass(frozen=True, slots=True)
class Progress:
    """The job named `title` is over when `done` reaches `total`."""

    title: str
    done: int
    total: int


@dataclass(frozen=True, slots=True)
class Usage:
    input_tokens: int
    output_tokens: int


Event = Text | ToolUse | Notice | Progress | Usage
Emit = Callable[[Event], None]
