"""One task's use of an extension. The program starts at the first call, and again after it has died."""

import asyncio
import json
from collections.abc import Mapping, Sequence
from importlib import import_module
from typing import TYPE_CHECKING, Any

from multilo_ls.core.editor import Editor, Question
from multilo_ls.core.problem import Problem
from multilo_ls.extensions.consent import Offer, consent_to
from multilo_ls.extensions.manifest import Extension
from multilo_ls.project.permissions import ALLOW, DENY

if TYPE_CHECKING:
    from multilo_ls.extensions.process import Process


class Session:
    def __init__(self, extension: Extension, editor: Editor) -> None:
        self.extension, self._editor = extension, editor
        self.consent = consent_to(extension)
        self._process: Process | None = None

    async def introduce(self) -> str | None:
        """Show the writer its terms, and if they agree, start it once to learn its tools. Returns their answer."""
        extension = self.extension
        text = f"Let the extension {extension.name} run? {extension.manifest.description}".strip()
        answer = await self._editor.ask(Question(text, (ALLOW, DENY), extension.terms))
        if answer:
            try:
                self._keep(await (await self._start()).offers() if answer == ALLOW else [])
            finally:
                await self.close()
        return answer

    async def call(self, tool: str, arguments: Mapping[str, Any]) -> str:
        process = self._process
        if not process or process.is_over:
            process = await self._start()
            try:
                await self._confirm(await process.offers())
            except BaseException:
                await self.close()
                raise
        return await process.call(tool, arguments)

    async def close(self) -> None:
        if self._process:
            await self._process.stop()

    async def _start(self) -> "Process":
        await asyncio.to_thread(import_module, "mcp")  # Half a second, which an editor would feel.
        from multilo_ls.extensions.process import Process

        self._process = Process(self.extension)
        return self._process

    async def _confirm(self, offers: Sequence[Offer]) -> None:
        """A tool's description is an instruction to the model, so a new one needs the writer's eye."""
        agreed = self.consent.read().offers
        if not (changed := [offer for offer in offers if offer not in agreed]):
            return
        shown = (f"{offer.name}: {offer.description}\n{json.dumps(offer.parameters)}" for offer in changed)
        text = f"The tools of the extension {self.extension.name} have changed. Go on using it?"
        answer = await self._editor.ask(Question(text, (ALLOW, DENY), "\n\n".join([self.extension.terms, *shown])))
        if answer:
            self._keep(offers if answer == ALLOW else [])
        if answer != ALLOW:
            raise Problem(f"The tools of {self.extension.name} have changed, and the writer has not agreed to that.")

    def _keep(self, offers: Sequence[Offer]) -> None:
        with self.consent.change() as consent:
            consent.offers, consent.declined = tuple(offers), not offers
