import asyncio
from collections.abc import Awaitable, Callable, Sequence
from typing import TypeVar

from multilo_ls.core.events import Emit, Progress

Item = TypeVar("Item")
Result = TypeVar("Result")


async def in_turns(
    title: str, items: Sequence[Item], job: Callable[[Item], Awaitable[Result]], at_once: int, emit: Emit
) -> list[Result]:
    """Each item's result, in the order of the items, with progress shown. The first failure ends the rest."""
    results: dict[int, Result] = {}
    waiting = enumerate(items)

    async def take_turns() -> None:
        for place, item in waiting:
            results[place] = await job(item)
            emit(Progress(title, len(results), len(items)))

    try:
        async with asyncio.TaskGroup() as group:
            for _ in range(at_once):
                group.create_task(take_turns())
    except ExceptionGroup as failures:
        raise failures.exceptions[0] from None
    finally:
        if len(results) < len(items):
            emit(Progress(title, len(items), len(items)))
    return [results[place] for place in range(len(items))]
