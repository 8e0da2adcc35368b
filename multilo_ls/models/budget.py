import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from multilo_ls.core.editor import Editor, Question
from multilo_ls.core.events import Usage
from multilo_ls.core.problem import Problem

GO_ON, STOP = "Continue", "Stop"


class OverBudget(Problem):
    pass


class Budget:
    """The tokens that one task may spend, with its hand-offs, summaries and judging."""

    def __init__(self, tokens: int, editor: Editor | None) -> None:
        """Without an editor, as in background work, the cap is final."""
        self.spent = Usage()
        self._step = self._cap = tokens
        self._editor = editor
        self._charged = self._under_way = 0
        self._asking = asyncio.Lock()

    @asynccontextmanager
    async def reserve(self, tokens: int) -> AsyncIterator[None]:
        """Around a call, so that calls that run together can't each take the same room."""
        await self.confirm(tokens)
        self._under_way += tokens
        try:
            yield
        finally:
            self._under_way -= tokens

    async def confirm(self, tokens: int) -> None:
        """Return once a request of this size may be sent."""
        async with self._asking:
            if (used := self._charged + self._under_way) + tokens <= self._cap:
                return
            state = (
                f"This task has used {used:,} of its budget of {self._cap:,} tokens, "
                f"and the next step needs about {tokens:,}."
            )
            more = max(self._step, tokens)
            question = Question(f"{state} Allow {more:,} more?", (GO_ON, STOP))
            if not self._editor or await self._editor.ask(question) != GO_ON:
                raise OverBudget(f"{state} It stopped there; what it did is kept. The setting is token_budget.")
            self._cap = max(self._cap, used) + more

    def spend(self, usage: Usage, at_least: int = 0) -> None:
        """`at_least` keeps the cap in force where a server reports next to nothing."""
        self.spent += usage
        self._charged += max(usage.tokens, at_least)
