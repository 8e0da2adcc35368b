"""The permanent record of what language models changed, for an AI-use statement. It holds none of the text."""

import csv
import json
import re
from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import astuple, dataclass
from io import StringIO
from pathlib import Path
from typing import Literal

from pydantic import AwareDatetime, BaseModel

from multilo_ls.core.problem import Problem
from multilo_ls.editing.author import Author
from multilo_ls.editing.shelf import Place
from multilo_ls.editing.state import NewerFormat, state_path
from multilo_ls.project.paths import AI_LOG

FORMAT = 1
Action = Literal["edited", "created", "deleted", "undone", "partly undone"]
_COLUMNS = ("Date", "Agent", "Model", "File", "Section", "Action", "Edits", "Undone")


class _Line(BaseModel):
    format: int = FORMAT
    time: AwareDatetime
    run: str
    agent: str
    model: str
    file: str
    section: str
    action: Action


@dataclass(frozen=True, slots=True)
class Use:
    """What one agent and model did to one section on one day."""

    date: str
    agent: str
    model: str
    file: str
    section: str
    action: str
    edits: int
    undone: str
    """"yes", "partly" or nothing."""


class AiLog:
    def __init__(self, place: Place) -> None:
        self._place = place

    def check(self) -> None:
        """Raise the `Problem` that adding to the log would, while the change can still be left unmade."""
        self._lines(first_only=True)

    def add(self, path: Path, author: Author, action: Action, sections: Iterable[str] = ("",)) -> None:
        if not (author.model and self._place.keeps(path)):
            return
        time, file = self._place.clock().astimezone().replace(microsecond=0), self._place.files.name(path)
        known = {"time": time, "run": author.run_id, "agent": author.agent, "model": author.model, "file": file}
        lines = (_Line.model_validate({**known, "section": section, "action": action}) for section in sections)
        data = "".join(json.dumps(line.model_dump(), default=str) + "\n" for line in lines).encode()
        try:
            with self._file().open("a+b") as log:
                log.seek(max(log.tell() - 1, 0))
                # A line that a crash cut short must not swallow the next one.
                log.write(data if log.read(1) in (b"", b"\n") else b"\n" + data)
        except OSError as error:
            raise Problem(f"{file} was changed, but the AI-use log can't be written: {error.strerror}.") from error

    def uses(self) -> list[Use]:
        undone: dict[tuple[str, str], str] = {}
        rows = []
        for line in reversed(self._lines()):
            if line.action in ("undone", "partly undone"):
                undone[line.run, line.file] = "yes" if line.action == "undone" else "partly"
            else:
                where = str(line.time.date()), line.agent, line.model, line.file, line.section, line.action
                rows.append((where, undone.get((line.run, line.file), "")))
        return [Use(*where, count, taken_back) for (where, taken_back), count in Counter(reversed(rows)).items()]

    def as_markdown(self) -> str:
        rows = [[_markdown_cell(str(value)) for value in astuple(use)] for use in self.uses()]
        return "".join(f"| {' | '.join(row)} |\n" for row in (_COLUMNS, ["---"] * len(_COLUMNS), *rows))

    def as_csv(self) -> str:
        rows = [[_csv_cell(str(value)) for value in astuple(use)] for use in self.uses()]
        table = StringIO()
        csv.writer(table, lineterminator="\n").writerows([_COLUMNS, *rows])
        return table.getvalue()

    def _file(self) -> Path:
        return state_path(self._place.files.root, AI_LOG)

    def _lines(self, first_only: bool = False) -> list[_Line]:
        if not (self._place.in_project and (file := self._file()).exists()):
            return []
        lines = []
        try:
            with file.open("rb") as log:
                for text in [log.readline()] if first_only else log:
                    # Passed over: a line that was cut short, or the marks of a merge conflict.
                    with suppress(KeyError, TypeError, ValueError):
                        if (fields := json.loads(text))["format"] > FORMAT:
                            raise NewerFormat(file)
                        lines.append(_Line.model_validate(fields))
        except OSError as error:
            raise Problem(f"{file} can't be read: {error.strerror}.") from error
        return lines


def _flat(text: str) -> str:
    return "".join(character if character.isprintable() else " " for character in text)


def _markdown_cell(text: str) -> str:
    return re.sub(r"[\\`*_\[\]<>|&$@~]", r"\\\g<0>", _flat(text))


def _csv_cell(text: str) -> str:
    """A spreadsheet would run a heading that starts like a formula."""
    return re.sub(r"^(?=\s*[=+\-@])", "'", _flat(text))
