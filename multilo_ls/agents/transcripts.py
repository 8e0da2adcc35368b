"""Where chats are kept: in `.multilo/chats` if the project has `.multilo/`, else in the user's config folder."""

import json
import os
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from itertools import islice
from pathlib import Path
from typing import Any

from multilo_ls.core.problem import Problem
from multilo_ls.editing.state import NewerFormat, ensure_state_folder, state_path
from multilo_ls.models.keys import redact
from multilo_ls.project.choices import personal_folder
from multilo_ls.project.folders import state_folder

VERSION = 1
_TITLE_LENGTH = 80


@dataclass(frozen=True, slots=True)
class Saved:
    id: str
    title: str
    changed: datetime


class Transcripts:
    def __init__(self, root: Path) -> None:
        self._root = root
        self._paths: dict[str, Path] = {}

    def saved(self) -> list[Saved]:
        """The latest first, without the transcripts of hand-offs."""
        chats = []
        for path in (path for folder in self._folders() for path in folder.glob("*.jsonl") if not path.is_symlink()):
            with suppress(OSError, LookupError, TypeError, ValueError):
                header, *first = islice(_records(path), 3)
                said = next((record["entry"]["said"] for record in first if "entry" in record), "")
                if not header.get("parent"):
                    changed = datetime.fromtimestamp(path.stat().st_mtime).astimezone()
                    chats.append(Saved(path.stem, " ".join(str(said).split())[:_TITLE_LENGTH], changed))
        return sorted(chats, key=lambda chat: chat.changed, reverse=True)

    def read(self, id_: str) -> list[dict[str, Any]]:
        paths = (folder / f"{id_}.jsonl" for folder in self._folders()) if re.fullmatch(r"\w+", id_) else ()
        if not (path := next((path for path in paths if path.is_file() and not path.is_symlink()), None)):
            raise Problem(f"There is no chat {id_}.")
        header, *records = list(_records(path)) or [{}]
        if header.get("version", VERSION) != VERSION:
            raise NewerFormat(path)
        self._paths[id_] = path
        return records

    def start(self, id_: str, header: dict[str, Any]) -> None:
        # Talking about a project must not write into it, so `.multilo/` is used only where it already is.
        in_project = state_folder(self._root).is_dir() and os.access(state_folder(self._root), os.W_OK)
        folder = ensure_state_folder(self._root) / "chats" if in_project else personal_folder(self._root) / "chats"
        self._paths[id_] = folder / f"{id_}.jsonl"
        self.append(id_, {"version": VERSION} | header)

    def append(self, id_: str, record: dict[str, Any]) -> dict[str, Any]:
        """Returns the record as it was kept, without any API key."""
        # An editor can send half of a character, which no request could carry.
        path, line = self._paths[id_], redact(json.dumps(record, ensure_ascii=False)).encode(errors="replace")
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            with open(path, "ab", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
                file.write(b"\n" + line)  # The line end comes first, so that a torn line can't spoil the next.
        except OSError as error:
            raise Problem(f"The transcript can't be saved in {path.parent}: {error.strerror}.") from error
        kept: dict[str, Any] = json.loads(line)
        return kept

    def _folders(self) -> list[Path]:
        return [state_path(self._root, "chats"), personal_folder(self._root) / "chats"]


def _records(path: Path) -> Iterator[dict[str, Any]]:
    with path.open("rb") as file:
        for line in file:
            with suppress(ValueError):
                if isinstance(record := json.loads(line), dict):
                    yield record
