import asyncio
import secrets
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, suppress

from lsprotocol import types
from pygls.exceptions import JsonRpcException

from multilo_ls.core.events import Progress
from multilo_ls.server.client import Client, as_text


class Bar:
    """One progress item. Reports that come before the editor has made it are dropped."""

    def __init__(self, client: Client, title: str, cancel: Callable[[], object] | None = None) -> None:
        self.token, self.cancel = secrets.token_hex(8), cancel
        self._client = client
        self._is_shown = self._is_over = False
        self._creating = asyncio.create_task(self._create(title)) if client.can("window.work_done_progress") else None

    def report(self, message: str, percentage: int | None = None) -> None:
        if self._is_shown and not self._is_over:
            self._send(types.WorkDoneProgressReport(message=as_text(message), percentage=percentage))

    def end(self) -> None:
        if self._is_shown and not self._is_over:
            self._send(types.WorkDoneProgressEnd())
        self._is_over = True

    async def _create(self, title: str) -> None:
        with suppress(JsonRpcException):
            await self._client.connection.window_work_done_progress_create_async(
                types.WorkDoneProgressCreateParams(self.token)
            )
            self._send(types.WorkDoneProgressBegin(as_text(title), cancellable=self.cancel is not None))
            self._is_shown = True
            if self._is_over:
                self._send(types.WorkDoneProgressEnd())

    def _send(self, value: object) -> None:
        self._client.connection.progress(types.ProgressParams(self.token, value))


class Bars:
    def __init__(self, client: Client) -> None:
        self._client = client
        self._by_title: dict[str, Bar] = {}
        self.cancellable: dict[object, Bar] = {}

    def show(self, progress: Progress) -> None:
        if progress.done < progress.total:
            bar = self._by_title.get(progress.title) or self._by_title.setdefault(
                progress.title, Bar(self._client, progress.title)
            )
            bar.report(f"{progress.done:,} of {progress.total:,}", 100 * progress.done // progress.total)
        elif finished := self._by_title.pop(progress.title, None):
            finished.end()

    def stoppable(self, title: str) -> AbstractContextManager[Bar]:
        """Cancelling it cancels the task that is running now."""
        task = asyncio.current_task()
        assert task
        return self.during(title, task.cancel)

    @contextmanager
    def during(self, title: str, cancel: Callable[[], object]) -> Iterator[Bar]:
        bar = Bar(self._client, title, cancel)
        self.cancellable[bar.token] = bar
        try:
            yield bar
        finally:
            self.cancellable.pop(bar.token).end()
