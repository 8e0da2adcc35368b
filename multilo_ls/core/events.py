"""What a run or a background job reports. Progress, chat, the terminal and the transcript all read this one stream."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from multilo_ls.core.finding import Severity


@dataclass(frozen=True, slots=True)
class Text:
    """A piece of the model's streamed answer."""

    text: str


@dataclass(frozen=True, slots=True)
class Reasoning:
    text: str


@dataclass(frozen=True, slots=True)
class Said:
    """A message of the writer's, at the point where the run took it up."""

    text: str


@dataclass(frozen=True, slots=True)
class ToolUse:
    id: str
    name: str
    title: str
    """What it is doing, for the writer: "Reading paper.md"."""
    arguments: str


@dataclass(frozen=True, slots=True)
class ToolResult:
    id: str
    text: str
    failed: bool


@dataclass(frozen=True, slots=True)
class Notice:
    message: str
    severity: Severity = Severity.INFO


@dataclass(frozen=True, slots=True)
class Summarized:
    """Earlier messages were summarized for the model. The writer can still read them all."""

    summary: str


@dataclass(frozen=True, slots=True)
class Progress:
    """The job named `title` is over when `done` reaches `total`."""

    title: str
    done: int
    total: int


@dataclass(frozen=True, slots=True)
class Meter:
    """How the model's window is filled, in tokens."""

    window: int
    parts: Mapping[str, int]


@dataclass(frozen=True, slots=True)
class Usage:
    """What a task has spent so far. Cached tokens are among the input ones. A cost of None is unknown."""

    input_tokens: int = 0
    cached_tokens: int = 0
    output_tokens: int = 0
    cost: float | None = 0.0

    @property
    def tokens(self) -> int:
        return self.input_tokens + self.output_tokens

    def __add__(self, other: "Usage") -> "Usage":
        return Usage(
            self.input_tokens + other.input_tokens,
            self.cached_tokens + other.cached_tokens,
            self.output_tokens + other.output_tokens,
            None if self.cost is None or other.cost is None else self.cost + other.cost,
        )

    def __str__(self) -> str:
        price = "price unknown" if self.cost is None else f"${self.cost:.4f}" if self.cost else "free"
        return f"{self.input_tokens:,} tokens in ({self.cached_tokens:,} cached), {self.output_tokens:,} out, {price}"


Event = Text | Reasoning | Said | ToolUse | ToolResult | Notice | Summarized | Progress | Meter | Usage
Emit = Callable[[Event], None]
