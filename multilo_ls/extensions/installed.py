"""The writer's own extensions, and those of a trusted project."""

from pathlib import Path

from pydantic import Field

from multilo_ls.core.problem import Problem
from multilo_ls.extensions.consent import consent_to
from multilo_ls.extensions.manifest import Extension
from multilo_ls.project.choices import Kept, Versioned
from multilo_ls.project.folders import config_folder, state_folder
from multilo_ls.project.project import Project
from multilo_ls.project.rules import own_files


class _Installed(Versioned):
    extensions: dict[str, Extension] = Field(default_factory=dict)


def _kept() -> Kept[_Installed]:
    return Kept(config_folder() / "extensions" / "installed.json", _Installed)


def install(extension: Extension) -> None:
    with _kept().change() as installed:
        installed.extensions[extension.name] = extension


def remove(name: str) -> None:
    with _kept().change() as installed:
        if not (extension := installed.extensions.pop(name, None)):
            raise Problem(f'No extension "{name}" is installed. Those of a project are in .multilo/extensions.')
    consent_to(extension).forget()


def extensions_of(project: Project) -> list[Extension]:
    found = dict(_kept().read().extensions)
    for path in _manifests(project) if project.trusted else ():
        extension = Extension.read(path, project.files.read(path))
        found[extension.name] = extension
    return list(found.values())


def _manifests(project: Project) -> list[Path]:
    return own_files(project.files, state_folder(project.root) / "extensions", "*.toml")
