"""In an editor, the judge is downloaded only after a yes."""

import asyncio

from multilo_ls.core.editor import Editor, Question
from multilo_ls.core.events import Emit, Notice
from multilo_ls.core.finding import Severity
from multilo_ls.core.problem import Problem
from multilo_ls.models import ondevice
from multilo_ls.project.choices import user_choices
from multilo_ls.worker import Worker

DOWNLOAD, NOT_NOW, NEVER = "Download", "Not now", "Don't ask again"
_MISSING = (
    "Claims are not checked, as the on-device judge is not installed. Keys, hover and agents work without it. "
    "“Install the on-device judge” is among the code actions of any citation."
)


class JudgeSetup:
    def __init__(self, worker: Worker, editor: Editor, emit: Emit) -> None:
        self._worker, self._editor, self._emit = worker, editor, emit
        self._offered = False
        self._installing = asyncio.Lock()

    async def offer(self) -> bool:
        """Ask, once for each server. True if the judge was installed just now."""
        if self._offered:
            return False
        self._offered = True
        text = (
            "Claim Check judges your citations on this machine, with a model that it has to download once "
            f"({ondevice.DOWNLOAD_MEGABYTES} MB from huggingface.co). None of your text is sent."
        )
        declined = user_choices().read().judge_declined
        answer = None if declined else await self._editor.ask(Question(text, (DOWNLOAD, NOT_NOW, NEVER)))
        if answer == NEVER:
            with user_choices().change() as choices:
                choices.judge_declined = True
        if answer == DOWNLOAD:
            return await self.install()
        self._emit(Notice(_MISSING))
        return False

    async def install(self) -> bool:
        try:
            async with self._installing:
                await self._worker.run(ondevice.install, emit=self._emit)
        except Problem as problem:
            self._emit(Notice(f"{problem} {_MISSING}", Severity.WARNING))
            return False
        return True
