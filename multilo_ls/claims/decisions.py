"""The author's "I checked this", kept as text for Git. It lapses when the claim or the source changes."""

import json
import tomllib
from datetime import date

from multilo_ls.core.edit import Edit, Revision
from multilo_ls.core.lines import line_ending
from multilo_ls.core.problem import Problem
from multilo_ls.project.files import Files
from multilo_ls.project.folders import state_folder

VERSION = 1
_HEADER = f"# Citations that the author has checked. Delete an entry to see its verdict again.\nversion = {VERSION}\n"


class Decisions:
    def __init__(self, files: Files) -> None:
        self.path = state_folder(files.root) / "checked.toml"
        self.problem: str | None = None
        self.text = ""
        self._checked: set[tuple[str, str, str]] = set()
        try:
            self.text = files.read(self.path) if files.exists(self.path) else ""
            stored = tomllib.loads(self.text)
            if stored.get("version", VERSION) > VERSION:
                raise Problem("a newer multilo-ls wrote it.")
            self._checked = {(row["key"], row["claim"], row["source"]) for row in stored.get("checked", ())}
        except (Problem, tomllib.TOMLDecodeError, TypeError) as error:
            self.problem = f"{self.path.name} was not read, so its decisions don't count: {error}"
        except KeyError as error:
            self.problem = f"{self.path.name} was not read, so its decisions don't count: an entry lacks {error}."

    def __bool__(self) -> bool:
        return bool(self._checked)

    def holds(self, key: str, claim: str, fingerprint: str) -> bool:
        return (key, claim, fingerprint) in self._checked

    def add(self, key: str, claim: str, fingerprint: str) -> Revision:
        if self.problem:
            raise Problem(self.problem)
        values = {"key": key, "claim": claim, "source": fingerprint}
        lines = [f"{name} = {_toml_string(value)}" for name, value in values.items()]
        entry = "\n".join(["" if self.text else _HEADER, "[[checked]]", *lines, f"date = {date.today()}", ""])
        return Revision(
            self.path, self.text, (Edit.insert(len(self.text), entry.replace("\n", line_ending(self.text))),)
        )


def _toml_string(text: str) -> str:
    return json.dumps(text, ensure_ascii=False).replace("\x7f", "\\u007f")
