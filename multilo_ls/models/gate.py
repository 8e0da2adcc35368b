"""The one way to a language model. It checks consent and the budget, and rides out passing faults."""

import asyncio
import itertools
import math
import random
from dataclasses import replace

from multilo_ls.core.editor import Editor, Question
from multilo_ls.core.events import Emit, Notice
from multilo_ls.core.finding import Severity
from multilo_ls.core.problem import Problem
from multilo_ls.models.budget import Budget
from multilo_ls.models.catalogue import Catalogue, best
from multilo_ls.models.exchange import Reply, Request
from multilo_ls.models.faults import BrokenStream, Passing, StreamRefused, TooLong, explain
from multilo_ls.models.keys import find_key
from multilo_ls.models.model import Model, Needs
from multilo_ls.models.stream import Stream

SEND, KEEP_LOCAL = "Send this turn", "Keep it local"
_LONGEST_WAIT_SECONDS = 300
_KEPT = "What was done is kept, so you can continue later."


class Gate:
    """Serves one task. Its model comes from `Catalogue.choose`, which has none until the writer has chosen."""

    def __init__(self, model: Model, catalogue: Catalogue, budget: Budget, editor: Editor, emit: Emit) -> None:
        self.model, self.budget = model, budget
        self._catalogue, self._editor, self._emit = catalogue, editor, emit
        self._keys: dict[str | None, str | None] = {None: None}
        self._stand_ins: set[Model] = set()
        """Those that the writer has been told of in this task, and has agreed to where that is needed."""
        self._unstreamed: set[Model] = set()

    @property
    def is_automatic(self) -> bool:
        return bool(self._catalogue.auto_pool)

    async def reply(self, request: Request, stream_to: Emit | None = None) -> Reply:
        """`stream_to` gets the reply as it comes, and a notice whenever it starts over."""
        model = await self._model_for(request)
        if model.key not in self._keys:
            self._keys[model.key] = await asyncio.to_thread(find_key, model.key or "")
        for attempt in itertools.count(1):
            try:
                async with self.budget.reserve(request.tokens):
                    return await self._call(model, request, stream_to)
            except Passing as fault:
                if isinstance(fault, StreamRefused) or (isinstance(fault, BrokenStream) and attempt > 1):
                    self._unstreamed.add(model)
                await self._wait_out(fault, attempt, stream_to)
        raise AssertionError

    async def _wait_out(self, fault: Passing, attempt: int, stream_to: Emit | None) -> None:
        wait = 2 ** (attempt - 1) * random.uniform(0.5, 1) if fault.retry_after is None else fault.retry_after
        if wait > _LONGEST_WAIT_SECONDS:
            raise Problem(f"{fault} It asks for a wait of {wait / 60:.0f} minutes. {_KEPT}") from fault
        if attempt >= fault.attempts:
            raise Problem(f"{fault} {_KEPT}") from fault
        when = f"in {math.ceil(wait)} s" if wait else "now"
        (stream_to or self._emit)(Notice(f"{fault} Trying again {when}.", Severity.WARNING))
        await asyncio.sleep(wait)

    async def _call(self, model: Model, request: Request, stream_to: Emit | None) -> Reply:
        stream = Stream(model, request, stream_to or (lambda _event: None))
        try:
            return await stream.reply(self._keys[model.key], streamed=model not in self._unstreamed)
        except Problem:
            raise
        except Exception as error:
            raise explain(error, model) from None  # The original may quote the key.
        finally:
            if stream.started:
                self.budget.spend(stream.usage, at_least=request.tokens // 2)
                self._emit(self.budget.spent)

    async def _model_for(self, request: Request) -> Model:
        """The chosen model, or for this one turn another of the writer's that can take it."""
        chosen, needs = self.model, request.needs
        if request.local_only and not chosen.local:
            raise Problem(
                f"This conversation holds text from a local-only folder, and {chosen.name} is hosted. "
                "Nothing was sent. Choose a local model, or start a new chat."
            )
        if not (lacking := chosen.lacks(needs)):
            return chosen
        others = [model for model in await self._catalogue.stand_ins() if model.local or not request.local_only]
        if not (able := [model for model in others if not model.lacks(needs)]):
            raise _nobody_can(needs, [chosen, *others])
        other = best([model for model in able if chosen.local and model.local] or able, chosen.tier)
        if other in self._stand_ins:
            return other
        reason = f"This turn needs {lacking}, which {chosen.name} lacks."
        if chosen.local and not other.local:
            question = Question(f"{reason} Send the conversation to {other.name}, which is hosted?", (SEND, KEEP_LOCAL))
            if await self._editor.ask(question) != SEND:
                raise Problem(f"{reason} Nothing was sent to {other.name}.")
        self._emit(Notice(f"{reason} It goes to {other.name}; your choice of model stays."))
        self._stand_ins.add(other)
        return other


def _nobody_can(needs: Needs, models: list[Model]) -> Problem:
    advice = "which none of your models has. Choose one that does, or add it to the setting `models`."
    if windows := [model.window for model in models if not model.lacks(replace(needs, tokens=0))]:
        return TooLong(f"This turn needs room for {needs.tokens:,} tokens and an answer, {advice}", max(windows))
    return Problem(f"This turn needs {models[0].lacks(needs)}, {advice}")
