"""Asks the writer's model about paragraphs, and leaves what it proposes waiting in the text."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from multilo_ls.agents import inline
from multilo_ls.agents.pen import Selection
from multilo_ls.core.edit import Revision
from multilo_ls.core.problem import Problem
from multilo_ls.core.span import Span
from multilo_ls.editing.author import Author
from multilo_ls.models.budget import Budget
from multilo_ls.models.exchange import Request
from multilo_ls.models.gate import Gate
from multilo_ls.project.paths import is_reachable
from multilo_ls.project.rules import written_rules
from multilo_ls.workspace.runs.batch import confirm_if_large, work_through
from multilo_ls.workspace.runs.gates import open_gate
from multilo_ls.workspace.workspace import Workspace

AGENT = "suggest"
"""The name under which its model is chosen, and its edits are logged."""
_MOST_CACHED = 2_000


class Suggester:
    def __init__(self, workspace: Workspace, publish: Callable[[Path], None]) -> None:
        self._workspace, self._publish = workspace, publish
        self._answers: dict[int, list[inline.Proposal]] = {}

    def paragraphs(self, path: Path, span: Span | None = None) -> list[str]:
        """The text of each paragraph of prose: all, or those that `span` touches."""
        chapters = self._workspace.chapters([path])
        blocks = (paragraph.block for chapter in chapters for _, paragraph in chapter.placed(span))
        return list(dict.fromkeys(block.text.rstrip() for block in blocks if inline.is_prose(block)))

    async def suggest(
        self, path: Path, paragraphs: Sequence[str], budget: Budget | None = None, within: Selection | None = None
    ) -> int:
        """Returns how many suggestions it left. None reaches outside `within`."""
        workspace = self._workspace
        if not is_reachable(workspace.root, path):
            raise Problem(f"{path.name} may hold passwords or keys, so it is not sent to a model.")
        gate = await open_gate(workspace, workspace.emit, None, AGENT, "fast")
        gate.budget = budget or gate.budget
        is_private = workspace.project.is_local_only
        rules = {
            at: text for at, text in written_rules(workspace.files).items() if gate.model.local or not is_private(at)
        }
        local_only = any(map(is_private, [path, *rules]))
        cases = [(text, inline.question(text, list(rules.values()), local_only)) for text in paragraphs]
        unseen = [request for _, request in cases if _key(gate, request) not in self._answers]
        await confirm_if_large(workspace.editor, f"Reading {len(unseen)} paragraphs", unseen, gate.model)
        read = partial(self._read, path, gate, within)
        return sum(await work_through("Reading for suggestions", cases, read, gate.model, workspace.emit))

    async def _read(self, path: Path, gate: Gate, within: Selection | None, case: tuple[str, Request]) -> int:
        paragraph, request = case
        if (proposals := self._answers.pop(key := _key(gate, request), None)) is None:
            proposals = inline.proposals_in((await gate.reply(request)).text)
        if proposals is None:
            return 0
        self._answers[key] = proposals
        if len(self._answers) > _MOST_CACHED:
            del self._answers[next(iter(self._answers))]
        left = self._leave(path, paragraph, proposals, within, Author(agent=AGENT, model=gate.model.name))
        self._publish(path)
        return left

    def _leave(
        self, path: Path, paragraph: str, proposals: list[inline.Proposal], within: Selection | None, author: Author
    ) -> int:
        chapter, suggestions = self._workspace.chapter(path), self._workspace.suggestions
        text = chapter.text if chapter else ""
        bounds = within.within(text) if within else Span(0, len(text))
        if not chapter or (start := text.find(paragraph, max(bounds.start - len(paragraph), 0))) < 0:
            return 0
        place, left = Span(start, start + len(paragraph)), 0
        taken = [one.span for one in suggestions.waiting(path) if one.revision.edits and one.span.touches(place)]
        for span, edits, reason in inline.safe_edits(path, paragraph, proposals, chapter.manuscript.macros):
            span, revision = span.shifted(start), Revision(path, text, tuple(edit.shifted(start) for edit in edits))
            has_room = len(taken) < inline.MOST_IN_A_PARAGRAPH and not any(map(span.touches, taken))
            is_wanted = all(bounds.touches(edit.span) for edit in revision.edits)
            if has_room and is_wanted and suggestions.add(revision, span, reason, (), author):
                taken.append(span)
                left += 1
        return left


def _key(gate: Gate, request: Request) -> int:
    return hash((gate.model.name, *(message["content"] for message in request.messages)))
