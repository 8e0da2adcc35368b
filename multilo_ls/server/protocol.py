"""Every message that is not plain LSP: the arguments and results of commands, and what our own clients are sent."""

from contextvars import ContextVar
from dataclasses import asdict
from typing import Any, Literal

from lsprotocol import types
from pydantic import BaseModel, ConfigDict, NonNegativeInt
from pydantic.alias_generators import to_camel

from multilo_ls.core.events import Event, Usage
from multilo_ls.project.settings import Mode

ASK, EVENT, STATUS, MARKS = "multilo/ask", "multilo/event", "multilo/status", "multilo/marks"

chat_id: ContextVar[str | None] = ContextVar("chat_id", default=None)
"""The chat on whose behalf the current task works, so that its questions appear there."""


class Message(BaseModel):
    model_config = ConfigDict(alias_generator=to_camel, populate_by_name=True, defer_build=True)

    def wire(self) -> Any:
        return self.model_dump(mode="json", by_alias=True)


class Position(Message):
    line: NonNegativeInt
    character: NonNegativeInt


class Range(Message):
    start: Position
    end: Position

    @classmethod
    def of(cls, range_: types.Range) -> "Range":
        return cls.model_validate(range_, from_attributes=True)

    @property
    def lsp(self) -> types.Range:
        return types.Range(*(types.Position(edge.line, edge.character) for edge in (self.start, self.end)))


# Arguments. `uri` is a file, and so picks the project; without it, the project last worked in is meant.


class InProject(Message):
    uri: str | None = None


class AtPlace(Message):
    uri: str
    range: Range | None = None


class ById(InProject):
    id: str


class Request(InProject):
    range: Range | None = None
    mode: Mode | None = None
    model: str | None = None
    chat_id: str | None = None


class RunAgent(Request):
    agent: str
    instruction: str | None = None


class SendChat(Request):
    chat_id: str
    text: str
    attachments: list[str] = []


class AboutChat(InProject):
    chat_id: str | None = None


class CompleteChat(InProject):
    text: str


class AboutRun(AboutChat):
    run_id: str | None = None


class AboutSuggestions(AtPlace):
    id: str | None = None


class Answer(Message):
    id: str
    choice: str | None = None


class ChooseModel(InProject):
    name: str | None = None
    agent: str = ""


class SetKeys(Message):
    keys: dict[str, str]


class ImportReferences(InProject):
    items: list[str]


class FetchSources(InProject):
    range: Range | None = None


class FindSources(AtPlace):
    query: str = ""
    ask: bool = True


class AddSource(AtPlace):
    id: str


class ExportLog(InProject):
    format: Literal["markdown", "csv"] = "markdown"


# Results, and what is sent to a client that started with `ui: true`.


class Change(Message):
    uri: str
    name: str
    diff: str
    before: str
    """The file as it would be without the run."""


class RunResult(Message):
    run_id: str
    status: str
    chat_id: str
    summary: str
    answer: str = ""
    usage: str = ""
    diff: str = ""


class ChatLine(Message):
    kind: Literal["request", "reply", "result", "note", "summary"]
    text: str
    title: str = ""


class OpenChat(Message):
    chat_id: str
    lines: list[ChatLine]
    running: bool


class Passage(Message):
    key: str
    origin: str
    text: str


class Claim(Message):
    uri: str
    range: Range
    key: str
    claim: str
    verdict: str | None
    reason: str | None
    explanation: str
    checked: bool
    evidence: list[Passage]
    stronger: Passage | None


class Source(Message):
    key: str
    title: str
    byline: str
    text: str
    """One of: full text, an abstract or notes, no text."""
    cited: int
    uri: str
    range: Range
    file: str | None


class Fetched(Message):
    key: str
    text: str
    """As in `Source`."""
    note: str
    """Where the text came from, or why there is no more."""


class Candidate(Message):
    id: str
    key: str | None
    """Set if the library has it already."""
    title: str
    byline: str
    container: str
    url: str
    origin: str
    passage: str
    supports: bool
    """The judge found that the passage supports the claim. Otherwise it is only the closest."""
    contradicts: bool
    retraction: str
    claim: str
    range: Range | None


class AddedSource(Message):
    key: str
    run_id: str


class Verification(Message):
    key: str
    status: str
    message: str
    uri: str
    range: Range


class Version(Message):
    id: str
    uri: str
    name: str
    time: str
    label: str
    run_id: str | None


class Model(Message):
    name: str
    tier: str
    profile: str
    local: bool
    chosen: bool


class Ask(Message):
    """Answered with one of the choices, or null."""

    id: str
    """That of the request, which Neovim doesn't tell a handler, and which `$/cancelRequest` names."""
    text: str
    choices: tuple[str, ...]
    detail: str
    chat_id: str | None


class RunEvent(Message):
    chat_id: str
    run_id: str
    event: dict[str, Any]

    @staticmethod
    def describe(event: Event) -> dict[str, Any]:
        fields = {to_camel(name): value for name, value in asdict(event).items()}
        name = type(event).__name__
        return {"type": name[0].lower() + name[1:], **fields} | (
            {"text": str(event)} if isinstance(event, Usage) else {}
        )


class Status(Message):
    uri: str
    supported: int
    flagged: int
    unchecked: int
    text: str
    model: str | None


class WordChange(Message):
    range: Range
    text: str


class Suggestion(Message):
    id: str
    range: Range
    reason: str
    losses: tuple[str, ...]
    changes: list[WordChange]
    """Empty for a comment."""


class Marks(Message):
    uri: str
    version: int
    suggestions: list[Suggestion]
    edited: list[Range]
    """The words that the last run wrote."""
    run_id: str | None
