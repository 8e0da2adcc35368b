from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from multilo_ls.agents.conversation import Conversation
from multilo_ls.core.problem import Problem
from multilo_ls.project.paths import is_reachable, resolve_inside
from multilo_ls.project.project import Project


@dataclass(frozen=True)
class Access:
    """Decides what a run may show its model. Every route from a file to the model passes here."""

    project: Project
    conversation: Conversation
    model_is_local: bool
    only: Path | None = None
    """Outside a project, the one file that the run may touch."""

    def path(self, name: str) -> Path:
        """The file that the model names, which it is about to read or change."""
        path = resolve_inside(self.project.root, name)
        if self.only and path != self.only:
            raise Problem(f"{name} is out of reach: {self.only.name} is in no project, so only that file can be used.")
        self.admit([self.project.root / name, path])
        return path

    def admit(self, paths: Iterable[Path]) -> None:
        """Text from these files is about to enter the conversation."""
        if private := next(filter(self.project.is_local_only, paths), None):
            if not self.model_is_local:
                name = self.project.files.name(private)
                raise Problem(f"{name} is marked local-only, so only a local model may read it.")
            self.conversation.stay_local()

    def allows(self, paths: Iterable[Path]) -> bool:
        """Whether `admit` would let them in."""
        return self.model_is_local or not any(map(self.project.is_local_only, paths))

    def may_read(self, path: Path) -> bool:
        return path == (self.only or path) and is_reachable(self.project.root, path) and self.allows([path])
