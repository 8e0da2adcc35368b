"""The one way to a language model. It checks consent and the budget, and rides out passing faults."""

import asyncio
import itertools
import random

from multilo_ls.core.editor import Editor, Question
from multilo_ls.core.events import Emit, Notice
from multilo_ls.core.finding import Severity
from multilo_ls.core.problem import Problem
from multilo_ls.models.budget import Budget
from multilo_ls.models.catalogue import Catalogue, best
from multilo_ls.models.exchange import Reply, Request
from multilo_ls.models.faults import Passing, TooLong, explain
from multilo_ls.models.keys import find_key
from multilo_ls.models.model import Model
from multilo_ls.models.stream import Stream

SEND, KEEP_LOCAL = "Send this turn", "Keep it local"
_LONGEST_WAIT_SECONDS = 300


class Gate:
    """Serves one task. Its model comes from `Catalogue.choose`, which has none until the writer has chosen."""

    def __init__(self, model: Model, catalogue: Catalogue, budget: Budget, editor: Editor, emit: Emit) -> None:
        self.model, self.budget = model, budget
        self._catalogue, self._editor, self._emit = catalogue, editor, emit
        self._keys: dict[str | None, str | None] = {None: None}

    async def reply(self, request: Request, stream_to: Emit = lambda _event: None) -> Reply:
        model = await self._model_for(request)
        if model.key not in self._keys:
            self._keys[model.key] = await asyncio.to_thread(find_key, model.key or "")
        for attempt in itertools.count(1):
            await self.budget.confirm(request.tokens)
            try:
                return await self._call(model, request, stream_to)
            except Passing as fault:
                wait = (
                    fault.retry_after if fault.retry_after is not None else 2 ** (attempt - 1) * random.uniform(0.5, 1)
                )
                if attempt >= fault.attempts or wait > _LONGEST_WAIT_SECONDS:
                    raise Problem(f"{fault} What was done is kept, so you can continue later.") from fault
                self._emit(Notice(f"{fault} Trying again in {wait:.0f} s.", Severity.WARNING))
                await asyncio.sleep(wait)
        raise AssertionError

    async def _call(self, model: Model, request: Request, stream_to: Emit) -> Reply:
        stream = Stream(model, request, stream_to)
        try:
            return await stream.reply(self._keys[model.key])
        except Problem:
            raise
        except Exception as error:
            raise explain(error, model) from None  # The original may quote the key.
        finally:
            if stream.started:
                self.budget.spend(stream.usage)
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
        able = [model for model in await self._catalogue.own() if not model.lacks(needs)]
        local = [model for model in able if model.local]
        if not (able := local if request.local_only or (chosen.local and local) else able):
            fault = TooLong if needs.tokens > chosen.room else Problem
            raise fault(f"This turn needs {lacking}, which none of your models has. Add one that does to `models`.")
        other = best(able, chosen.tier)
        reason = f"This turn needs {lacking}, which {chosen.name} lacks."
        if chosen.local and not other.local:
            question = Question(f"{reason} Send the conversation to {other.name}, which is hosted?", (SEND, KEEP_LOCAL))
            if await self._editor.ask(question) != SEND:
                raise Problem(f"{reason} Nothing was sent to {other.name}.")
        self._emit(Notice(f"{reason} It goes to {other.name}; your choice of model stays."))
        return other
