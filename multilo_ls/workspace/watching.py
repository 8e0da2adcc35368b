"""Follows changes on disk. Neovim doesn't report them on Linux, and Zotero writes from outside any editor."""

import asyncio
import logging
import threading
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path

from multilo_ls.library.formats import SUFFIXES
from multilo_ls.manuscript.formats import LATEX_SUPPORT, format_of
from multilo_ls.workspace.structure.survey import SOURCE_SUFFIXES

_MOST_FOLDERS = 2_000
_RELEVANT = {*SUFFIXES, *SOURCE_SUFFIXES, *LATEX_SUPPORT, ".toml", ""}


class Watcher:
    """Watches folders, each by itself: a watch on a file goes deaf when it is replaced, and a recursive one wades
    through `.venv`."""

    def __init__(self, on_change: Callable[[], None], is_awaited: Callable[[Path], bool]) -> None:
        """`is_awaited` picks the files that matter although they are neither manuscripts nor sources."""
        self._on_change, self._is_awaited = on_change, is_awaited
        self._folders: set[Path] = set()
        self._stop = threading.Event()

    def watch(self, folders: Iterable[Path]) -> None:
        wanted = set([folder for folder in dict.fromkeys(folders) if folder.is_dir()][:_MOST_FOLDERS])
        if wanted and wanted != self._folders:
            self._stop.set()
            self._folders, self._stop = wanted, threading.Event()
            notify = partial(asyncio.get_running_loop().call_soon_threadsafe, self._on_change)
            threading.Thread(target=_follow, args=(wanted, self._stop, notify, self._is_awaited), daemon=True).start()


def _follow(
    folders: set[Path], stop: threading.Event, notify: Callable[[], object], is_awaited: Callable[[Path], bool]
) -> None:
    from watchfiles import watch

    batches = watch(
        *folders,
        recursive=False,
        watch_filter=lambda _change, name: _is_relevant(Path(name)) or is_awaited(Path(name)),
        step=150,
        stop_event=stop,
        rust_timeout=1_000,
        yield_on_timeout=True,
        ignore_permission_denied=True,
    )
    try:
        for count, changes in enumerate(batches):
            if changes or count == 0:  # The first look also catches what changed before the watch was in place.
                notify()
    except (OSError, RuntimeError):  # A folder has just gone, or the system is out of watches.
        logging.exception("Watching for changes on disk failed")


def _is_relevant(path: Path) -> bool:
    is_hidden = path.name.startswith(".") and path.name != ".multilo"
    return not is_hidden and (path.suffix.lower() in _RELEVANT or format_of(path) is not None)
