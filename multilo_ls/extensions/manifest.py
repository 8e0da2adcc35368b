"""What an extension declares, and how the writer is told of it."""

import hashlib
import shlex
import tomllib
from pathlib import Path
from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field, PositiveFloat, ValidationError

from multilo_ls.core.problem import Problem, faults_of

Power = Literal["network", "read-files", "write-files", "run-programs"]

_POWERS: dict[Power, str] = {
    "network": "uses the network",
    "read-files": "reads your files",
    "write-files": "changes your files, with no history or undo",
    "run-programs": "starts other programs",
}


class Manifest(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)

    name: Annotated[str, Field(pattern=r"^[a-z0-9][a-z0-9-]{0,19}$")]
    description: str = ""
    command: Annotated[tuple[str, ...], Field(min_length=1)]
    tools: Annotated[tuple[Annotated[str, Field(pattern=r"^[A-Za-z0-9_-]{1,42}$")], ...], Field(min_length=1)]
    """With the extension's name in front, each fits the 64 characters that providers allow."""
    permissions: tuple[Power, ...]
    environment: tuple[str, ...] = ()
    timeout: PositiveFloat = 60


class Extension(BaseModel):
    model_config = ConfigDict(frozen=True)

    manifest: Manifest
    folder: Path
    """Where its manifest lay, and so where its command starts."""

    @classmethod
    def read(cls, path: Path, text: str) -> "Extension":
        try:
            return cls(manifest=Manifest.model_validate(tomllib.loads(text)), folder=path.parent)
        except tomllib.TOMLDecodeError as error:
            raise Problem(f"The manifest {path.name} is not valid TOML: {error}.") from error
        except ValidationError as error:
            raise Problem(f"The manifest {path.name} can't be used: {faults_of(error)}.") from error

    @property
    def name(self) -> str:
        return self.manifest.name

    @property
    def digest(self) -> str:
        return hashlib.sha256(self.model_dump_json().encode()).hexdigest()

    @property
    def terms(self) -> str:
        manifest = self.manifest
        powers = "; ".join(_POWERS[power] for power in manifest.permissions) or "needs no permission"
        return "\n".join(
            [
                f"Command: {shlex.join(manifest.command)}",
                f"Started in: {self.folder}",
                f"Tools: {', '.join(manifest.tools)}",
                f"Variables passed on: {', '.join(manifest.environment) or 'none of yours'}",
                f"It says that it {powers}.",
                "It is a program that runs with your rights. Nothing holds it to what it says.",
            ]
        )
