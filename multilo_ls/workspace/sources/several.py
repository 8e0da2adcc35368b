import asyncio
from collections.abc import Awaitable, Callable, Sequence
from typing import TypeVar

from multilo_ls.core.events import Emit, Progress

Item = TypeVar("Item")
Result = TypeVar("Result")
_AT_ONCE = 6


async def several_at_once(
    emit: Emit, title: str, items: Sequence[Item], job: Callable[[Item], Awaitable[Result]]
) -> list[Result]:
    """A few at a time, so that one slow site doesn't hold up the rest."""
    room, done = asyncio.Semaphore(_AT_ONCE), 0

    async def run(item: Item) -> Result:
        nonlocal done
        async with room:
            result = await job(item)
        emit(Progress(title, done := done + 1, len(items)))
        return result

    emit(Progress(title, 0, len(items)))
    tasks = [asyncio.create_task(run(item)) for item in items]
    try:
        return await asyncio.gather(*tasks)
    finally:
        for task in tasks:
            task.cancel()
        emit(Progress(title, len(items), len(items)))
