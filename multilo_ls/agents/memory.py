"""What the writer asked to be remembered: one Markdown file for each fact."""

import re
from pathlib import Path

from multilo_ls.core.digest import digest
from multilo_ls.core.edit import Edit, Revision
from multilo_ls.core.problem import Problem
from multilo_ls.editing.author import WRITER
from multilo_ls.editing.desk import Desk
from multilo_ls.project.atomic import write_atomically
from multilo_ls.project.folders import config_folder, state_folder
from multilo_ls.project.paths import resolve_inside
from multilo_ls.project.rules import own_files


class Memory:
    def __init__(self, desk: Desk) -> None:
        self._desk, self._files = desk, desk.files
        self._for_all, self._for_project = config_folder() / "memory", state_folder(desk.files.root) / "memory"

    def facts(self) -> dict[Path, str]:
        paths = (
            path for folder in (self._for_all, self._for_project) for path in own_files(self._files, folder, "*.md")
        )
        return {path: self._files.read(path).strip() for path in paths}

    async def remember(self, fact: str, everywhere: bool) -> Path:
        words = re.findall(r"\w{1,20}", fact.casefold())[:5]
        path = (self._for_all if everywhere else self._for_project) / f"{'-'.join([*words, digest(fact)[:4]])}.md"
        text = f"{fact.strip()}\n"
        if everywhere:
            write_atomically(path, text.encode(errors="replace"))
        elif not path.exists():
            path = resolve_inside(self._files.root, self._files.name(path))
            await self._desk.apply(Revision(path, "", (Edit.insert(0, text),)), WRITER)
        return path

    async def forget(self, name: str) -> None:
        if not (path := next((path for path in self.facts() if name in (path.stem, str(path))), None)):
            raise Problem(f'Nothing is remembered under the name "{name}".')
        if path.is_relative_to(self._for_all):
            path.unlink()
        else:
            await self._desk.delete(path, WRITER)
