"""Answers that the writer gave once. They are kept in the user's config folder, where no clone can plant one."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Generic, TypeVar

from pydantic import BaseModel, ConfigDict, ValidationError

from multilo_ls.core.digest import digest
from multilo_ls.core.problem import Problem
from multilo_ls.project.atomic import write_atomically
from multilo_ls.project.folders import config_folder

VERSION = 1


class Versioned(BaseModel):
    model_config = ConfigDict(defer_build=True)
    version: int = VERSION


class UserChoices(Versioned):
    models: dict[str, str] = {}
    """By agent, with the default under the empty name."""
    judge_declined: bool = False


class ProjectChoices(Versioned):
    trusted: str | None = None
    """The digest of what the writer was shown and trusted."""
    declined: str | None = None
    always_allowed: list[str] = []
    new_references: str | None = None
    fetch_declined: bool = False


Choices = TypeVar("Choices", bound=Versioned)


class Kept(Generic[Choices]):
    """Read afresh each time, since another editor may have answered since."""

    def __init__(self, path: Path, shape: type[Choices]) -> None:
        self._path, self._shape = path, shape

    def read(self) -> Choices:
        """What is damaged, or from a newer release, counts as not answered: the question is asked again."""
        try:
            choices = self._shape.model_validate_json(self._path.read_bytes())
        except (OSError, ValidationError):
            return self._shape()
        return choices if choices.version <= VERSION else self._shape(version=choices.version)

    def forget(self) -> None:
        self._path.unlink(missing_ok=True)

    @contextmanager
    def change(self) -> Iterator[Choices]:
        choices = self.read()
        if choices.version > VERSION:
            raise Problem(f"{self._path} was written by a newer multilo-ls and is left as it is. Upgrade to change it.")
        yield choices
        write_atomically(self._path, choices.model_dump_json(indent=2).encode())


def user_choices() -> Kept[UserChoices]:
    return Kept(config_folder() / "choices.json", UserChoices)


def project_choices(root: Path) -> Kept[ProjectChoices]:
    return Kept(personal_folder(root) / "choices.json", ProjectChoices)


def personal_folder(root: Path) -> Path:
    """For what belongs to one project but can't be kept inside it."""
    return config_folder() / "projects" / f"{root.name[:40]}-{digest(str(root))[:16]}"
