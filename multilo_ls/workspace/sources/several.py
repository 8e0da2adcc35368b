from collections.abc import Awaitable, Callable, Sequence
from typing import TypeVar

from multilo_ls.core.events import Emit, Progress
from multilo_ls.workspace.turns import in_turns

Item = TypeVar("Item")
Result = TypeVar("Result")
_AT_ONCE = 6


async def several_at_once(
    emit: Emit, title: str, items: Sequence[Item], job: Callable[[Item], Awaitable[Result]]
) -> list[Result]:
    """A few at a time, so that one slow site doesn't hold up the rest."""
    emit(Progress(title, 0, len(items)))
    return await in_turns(title, items, job, _AT_ONCE, emit)
