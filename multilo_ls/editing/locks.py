"""One change to a file at a time, among all the runs and processes that share a project."""

import asyncio
from collections import defaultdict
from collections.abc import Callable, Coroutine
from contextlib import AsyncExitStack
from pathlib import Path
from typing import Any, TypeVar

from filelock import FileLock, Timeout

from multilo_ls.core.problem import Problem
from multilo_ls.editing.shelf import Place
from multilo_ls.editing.state import ensure_state_folder

WAIT_SECONDS = 30.0
Result = TypeVar("Result")


class Locks:
    def __init__(self, place: Place) -> None:
        self._place = place
        self._in_process: defaultdict[str, asyncio.Lock] = defaultdict(asyncio.Lock)
        self._under_way: set[asyncio.Task[Any]] = set()

    async def holding(self, path: Path, work: Callable[[], Coroutine[Any, Any, Result]]) -> Result:
        """A caller that is cancelled stops waiting at once, but work that has begun is finished, never torn."""
        async with AsyncExitStack() as stack:
            await stack.enter_async_context(self._in_process[self._place.key(path)])
            if self._place.keeps(path):
                stack.callback((await self._among_processes(path)).release)
            held = stack.pop_all()

        async def finish() -> Result:
            async with held:
                return await work()

        task = asyncio.create_task(finish())
        self._under_way.add(task)
        task.add_done_callback(self._under_way.discard)
        return await asyncio.shield(task)

    async def settle(self) -> None:
        """Wait for the work of callers that were cancelled."""
        if self._under_way:
            await asyncio.wait(self._under_way)

    async def _among_processes(self, path: Path) -> FileLock:
        file = ensure_state_folder(self._place.files.root) / "locks" / f"{self._place.key(path)}.lock"
        lock = FileLock(file, blocking=False)
        deadline = asyncio.get_running_loop().time() + WAIT_SECONDS
        while asyncio.get_running_loop().time() < deadline:
            try:
                if file.is_symlink():
                    file.unlink()
                lock.acquire()
            except Timeout:
                await asyncio.sleep(0.01)
            except OSError as error:
                raise Problem(f"{path.name} can't be locked for a change: {error.strerror} ({file}).") from error
            else:
                return lock
        raise Problem(f"Another multilo-ls has been changing {path.name} for {WAIT_SECONDS:g} s. Try again later.")
