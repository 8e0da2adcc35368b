"""Keeps an open project's findings current while the writer types and files change."""

import asyncio
import time
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path

from multilo_ls.core.events import Notice
from multilo_ls.core.finding import Severity
from multilo_ls.core.problem import Problem
from multilo_ls.models import ondevice
from multilo_ls.project.folders import config_folder, state_folder
from multilo_ls.worker import WorkerStopped
from multilo_ls.workspace.citations.chapter import Chapter
from multilo_ls.workspace.citations.paragraph import Paragraph
from multilo_ls.workspace.job import Job
from multilo_ls.workspace.runs.triggers import Triggers
from multilo_ls.workspace.sources.fetch_offer import FetchOffer
from multilo_ls.workspace.verdicts.judge_setup import JudgeSetup
from multilo_ls.workspace.verdicts.judging import judge_paragraph, needs_judge
from multilo_ls.workspace.watching import Watcher
from multilo_ls.workspace.workspace import Workspace

_TYPING_PAUSE = 0.25
_PUBLISH_EVERY = 0.3
_FETCH_PAUSE = 3.0
"""An entry that is still being typed is not worth looking up."""


class Live:
    def __init__(
        self, workspace: Workspace, setup: JudgeSetup, triggers: Triggers, publish: Callable[[Path | None], None]
    ) -> None:
        """`publish` is told the file whose findings have changed, or None when any may have."""
        self.workspace, self._setup, self._triggers, self._publish = workspace, setup, triggers, publish
        self._cursors: dict[Path, int] = {}
        """The open files, the one last touched at the end."""
        self._declared: dict[Path, list[tuple[str, str, str]]] = {}
        self._known: set[Path] = set()
        """The manuscripts that have been seen on disk."""
        self._typed_at = 0.0
        self._walk = True
        self._reported: tuple[str, ...] = ()
        self._watcher = Watcher(self.refresh, triggers.awaits)
        self._trusting = Job(self._offer_trust, workspace.emit)
        self._fetching, self._fetch_offer = Job(self._fetch, workspace.emit), FetchOffer(workspace)
        works = self._refresh, self._read_texts, self._judge, self._offer_judge
        self._refreshing, self._reading, self._judging, self._offering = (Job(work, workspace.emit) for work in works)

    @property
    def open_paths(self) -> list[Path]:
        return list(self._cursors)

    async def ready(self) -> None:
        """Keys and structure are current. Texts and verdicts may still be on their way."""
        await self._refreshing.finish()

    def opened(self, path: Path) -> None:
        self._cursors[path] = 0
        self.workspace.named.add(path)
        self.refresh(walk=False)

    def edited(self, path: Path, cursor: int) -> None:
        self.look_at(path, cursor)
        self._typed_at = time.monotonic()
        if self._declarations_changed(path):
            self._refreshing.request(after=_TYPING_PAUSE)
        if path in self.workspace.documents:
            self._publish(path)
            self._judging.request(after=_TYPING_PAUSE)
            self._fetching.request(after=_FETCH_PAUSE)

    def look_at(self, path: Path, cursor: int) -> None:
        self._cursors.pop(path, None)
        self._cursors[path] = cursor

    def closed(self, path: Path) -> None:
        self._cursors.pop(path, None)
        self.workspace.named.discard(path)
        self.refresh(walk=False)

    def refresh(self, *, walk: bool = True) -> None:
        self._walk |= walk
        self._refreshing.request()

    def judge_again(self) -> None:
        self.workspace.judge_again()
        self._judging.request()

    def _declarations_changed(self, path: Path) -> bool:
        """Anything typed in a bibliography or a settings file counts."""
        with suppress(Problem):
            if path in self.workspace.documents:
                found = [
                    (one.kind.value, one.value, one.detail) for one in self.workspace.manuscripts.get(path).declarations
                ]
                before, self._declared[path] = self._declared.get(path), found
                return found != before
        return True

    def _trash_deleted(self, paths: Iterable[Path]) -> None:
        for path in paths:
            if not self.workspace.files.exists(path) and (text := self.workspace.manuscripts.forget(path)):
                with suppress(Problem):
                    self.workspace.desk.record_deletion(path, text)

    async def _refresh(self) -> None:
        workspace = self.workspace
        walk, self._walk = self._walk, False
        await workspace.refresh(walk=walk)
        self._trash_deleted(self._known - workspace.documents.keys())
        self._known = workspace.documents.keys() & {*workspace.survey.texts, *self._known}
        for problem in set(workspace.project.problems) - set(self._reported):
            workspace.emit(Notice(problem, Severity.WARNING))
        self._reported = workspace.project.problems
        self._publish(None)
        self._watch()
        self._triggers.listed(workspace.survey.listing.files)
        self._reading.request()
        self._trusting.request()

    async def _read_texts(self) -> None:
        if in_use := list(filter(self.workspace.is_in_use, self._cursors)):
            await self.workspace.read_texts(in_use)
            self._publish(None)
            self._watch()
            self._judging.request()
            self._fetching.request(after=_FETCH_PAUSE)

    async def _fetch(self) -> None:
        if await self._fetch_offer.make(self.open_paths):
            self._reading.request()

    def _watch(self) -> None:
        workspace, state = self.workspace, state_folder(self.workspace.root)
        used = [path for document in workspace.documents.values() for path in document.bibliographies]
        attached = (path.parent for shelf in workspace.shelves for path in shelf.library.attachments)
        folders = (folder for path in dict.fromkeys(used) for folder in (path.parent, path.resolve().parent))
        self._watcher.watch([state, config_folder(), *folders, *workspace.survey.listing.folders, *attached])

    async def _judge(self) -> None:
        published = 0.0
        while self.workspace.project.settings.claim_check:
            while (pause := self._typed_at + _TYPING_PAUSE - time.monotonic()) > 0:  # noqa: ASYNC110
                await asyncio.sleep(pause)
            if not (waiting := self._nearest_unjudged()):
                break
            chapter, paragraph = waiting
            try:
                await judge_paragraph(self.workspace, chapter, paragraph)
            except WorkerStopped:  # A second death in a row is reported.
                await judge_paragraph(self.workspace, chapter, paragraph)
            if time.monotonic() - published > _PUBLISH_EVERY:
                self._publish(chapter.path)
                published = time.monotonic()
            self._offering.request()
        if published:
            self._publish(None)

    def _nearest_unjudged(self) -> tuple[Chapter, Paragraph] | None:
        for chapter in self.workspace.chapters(reversed(self.open_paths)):
            if self.workspace.shelf(chapter.path).searcher and chapter.cites:
                at = chapter.manuscript.index_at(self._cursors[chapter.path])
                waiting = [index for index, paragraph in enumerate(chapter.paragraphs) if not paragraph.is_judged]
                if waiting:
                    return chapter, chapter.paragraphs[min(waiting, key=lambda index: abs(index - at))]
        return None

    async def _offer_trust(self) -> None:
        """The rest of a project's settings can wait for the first run, but these would silently do nothing."""
        project = self.workspace.project
        works_unasked = project.own_settings.keys() & {"triggers", "inline_suggestions"}
        if works_unasked and project.wants_trust and self._cursors and await project.offer_trust():
            self.refresh()

    async def _offer_judge(self) -> None:
        is_missed = not ondevice.is_installed() and any(map(needs_judge, self.workspace.chapters(self.open_paths)))
        if is_missed and await self._setup.offer():
            self.judge_again()
