import asyncio
import logging
from collections.abc import Awaitable, Callable

from multilo_ls.core.events import Emit, Notice
from multilo_ls.core.finding import Severity
from multilo_ls.core.problem import Problem


class Job:
    """Background work that never piles up: however often it is asked for while it runs, it runs once more."""

    def __init__(self, work: Callable[[], Awaitable[None]], emit: Emit) -> None:
        self._work, self._emit = work, emit
        self._wanted = False
        self._timer: asyncio.TimerHandle | None = None
        self._task: asyncio.Task[None] | None = None
        self._last_failure = ""

    def request(self, after: float = 0) -> None:
        """A later request puts off one that is still waiting."""
        if self._timer:
            self._timer.cancel()
        self._timer = asyncio.get_running_loop().call_later(after, self.request) if after else None
        if not after:
            self._wanted = True
            if not self._task or self._task.done():
                self._task = asyncio.create_task(self._run())

    async def finish(self) -> None:
        """Do now what has been asked for, and wait for it."""
        if self._timer:
            self.request()
        if self._task and not self._task.done():
            await asyncio.shield(self._task)

    async def _run(self) -> None:
        while self._wanted:
            self._wanted = False
            try:
                await self._work()
            except Exception as error:
                if not isinstance(error, Problem):
                    logging.exception("A background job failed")
                message = (
                    str(error) if isinstance(error, Problem) else "multilo-ls hit a fault of its own; see its log."
                )
                if message != self._last_failure:
                    self._last_failure = message
                    self._emit(Notice(message, Severity.ERROR))
