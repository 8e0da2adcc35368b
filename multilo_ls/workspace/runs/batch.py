"""A job of many independent calls to a model."""

from collections.abc import Awaitable, Callable, Sequence
from typing import TypeVar

from multilo_ls.core.editor import Editor, Question
from multilo_ls.core.events import Emit
from multilo_ls.core.problem import Problem
from multilo_ls.models.exchange import Request
from multilo_ls.models.model import Model
from multilo_ls.workspace.turns import in_turns

GO_AHEAD, CANCEL = "Go ahead", "Cancel"
_LARGE_JOB = 10
_ANSWER_TOKENS = 150
_AT_ONCE = 4

Case = TypeVar("Case")
Result = TypeVar("Result")


async def confirm_if_large(editor: Editor, job: str, requests: Sequence[Request], model: Model) -> None:
    if len(requests) < _LARGE_JOB:
        return
    read, written = sum(request.tokens for request in requests), len(requests) * _ANSWER_TOKENS
    cost = model.cost(read, written)
    price = "at an unknown price" if cost is None else f"for about ${cost:.2f}"
    text = f"{job} with {model.name} takes about {read + written:,} tokens, {price}."
    if await editor.ask(Question(text, (GO_AHEAD, CANCEL), routine=GO_AHEAD)) != GO_AHEAD:
        raise Problem(f"{text} The writer did not confirm that, so nothing was sent.")


async def work_through(
    title: str, cases: Sequence[Case], work: Callable[[Case], Awaitable[Result]], model: Model, emit: Emit
) -> list[Result]:
    """A local model gets one call at a time."""
    return await in_turns(title, cases, work, 1 if model.local else _AT_ONCE, emit)
