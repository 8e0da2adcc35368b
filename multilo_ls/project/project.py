"""One folder, with its settings and with how far the writer trusts it."""

import hashlib
import json
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from pathspec import GitIgnoreSpec

from multilo_ls.core.editor import Editor, Question
from multilo_ls.core.problem import Problem
from multilo_ls.project import configuration
from multilo_ls.project.choices import project_choices
from multilo_ls.project.files import MEGABYTE, Files
from multilo_ls.project.folders import state_folder
from multilo_ls.project.paths import is_reachable
from multilo_ls.project.rules import own_files, split_front_matter
from multilo_ls.project.settings import as_pattern

TRUST, DISTRUST = "Trust this project", "Don't trust"


class Project:
    def __init__(self, root: Path, editor: Editor, editor_settings: Mapping[str, object] | None = None) -> None:
        self.root = root
        self.editor = editor
        self.files = Files(root, editor.buffer)
        self.choices = project_choices(root)
        self.editor_settings = editor_settings or {}
        self._offered = ""
        self.reload()

    def reload(self) -> None:
        """Read the settings again. Trust lapses when what it was given for has changed."""
        loaded = configuration.load(self.files, False, self.editor_settings)
        self.own_settings = configuration.needs_trust(self.files, loaded.settings)
        """Those of the project's settings that count only while it is trusted."""
        self._powers = self._wanted_powers(self.own_settings)
        self._digest = hashlib.sha256("\n".join(self._powers).encode(errors="replace")).hexdigest()
        self.trusted = self.choices.read().trusted == self._digest
        if self.trusted:
            loaded = configuration.load(self.files, True, self.editor_settings)
        self.settings, self.problems = loaded.settings, loaded.problems
        self._local_only = GitIgnoreSpec.from_lines(map(as_pattern, self.settings.local_only))

    @property
    def wants_trust(self) -> bool:
        return bool(self._powers) and not self.trusted

    async def offer_trust(self, *, again: bool = False) -> bool:
        """Ask once about what the project wants. With `again`, ask whatever was answered before."""
        self.reload()
        if not again and (not self.wants_trust or self._digest in (self._offered, self.choices.read().declined)):
            return self.trusted
        digest = self._offered = self._digest
        question = Question(
            f"Trust the project {self.root.name}? Its own settings, agents and extensions then take effect, "
            "and its bibliography may attach files from outside it.",
            (TRUST, DISTRUST),
            "\n".join(self._powers),
        )
        if answer := await self.editor.ask(question):
            with self.choices.change() as choices:
                choices.trusted, choices.declined = (digest, None) if answer == TRUST else (None, digest)
            self.reload()
        return self.trusted

    def may_read_attachment(self, path: Path) -> bool:
        if path.is_relative_to(self.root):
            return is_reachable(self.root, path)
        return self.trusted and is_reachable(Path(path.anchor), path)

    def is_local_only(self, path: Path) -> bool:
        """By its own name or by where it leads, so that a link is no way around the mark."""
        names = {self.files.name(path), self.files.name(path.resolve())} if self.settings.local_only else ()
        if any(self._local_only.match_file(name.casefold()) for name in names):
            return True
        folders = (self.root / Path(line).expanduser() for line in self.settings.local_only)
        return any(path.resolve().is_relative_to(folder.resolve()) for folder in folders)

    def _wanted_powers(self, settings: Mapping[str, object]) -> list[str]:
        powers = [f"{name} = {json.dumps(value, ensure_ascii=False, default=str)}" for name, value in settings.items()]
        for path in own_files(self.files, state_folder(self.root) / "agents", "*.md"):
            try:
                tools = split_front_matter(self.files.read(path))[0].get("tools")
            except Problem:
                continue
            if tools:
                powers.append(f"The agent {path.stem} uses the tools {json.dumps(tools, default=str)}")
        for path in own_files(self.files, state_folder(self.root) / "extensions", "*.toml"):
            with suppress(Problem):
                powers.append(f"The extension {path.name}:\n{self.files.read(path, MEGABYTE).strip()}")
        return powers
