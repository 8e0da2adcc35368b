"""Questions for an editor that can't show one, such as Helix. A hover shows them, and a code action answers."""

import asyncio
from dataclasses import dataclass, field

from multilo_ls.core.editor import Question
from multilo_ls.core.problem import Problem
from multilo_ls.server.client import Client


@dataclass
class Standing:
    id: str
    question: Question
    is_read: bool
    """No choice is offered until the writer has seen what it would allow."""
    answer: asyncio.Future[str | None] = field(default_factory=asyncio.Future)


class StandingQuestions:
    def __init__(self, client: Client) -> None:
        self._client = client
        self._by_id: dict[str, Standing] = {}

    @property
    def latest(self) -> Standing | None:
        return next(reversed(self._by_id.values()), None)

    async def ask(self, id_: str, question: Question) -> str | None:
        standing = self._by_id[id_] = Standing(id_, question, is_read=not question.detail)
        # The way to answer comes first, as a status line cuts the rest off.
        how = "Answer with a code action" if standing.is_read else "Hover to read on, then answer with a code action"
        self._client.tell(f"{how}: {question.text}")
        try:
            return await standing.answer
        finally:
            del self._by_id[id_]

    def answer(self, id_: str, choice: str | None) -> None:
        if not (standing := self._by_id.get(id_)) or standing.answer.done():
            raise Problem("That question is no longer waiting.")
        standing.answer.set_result(choice)
