"""Project files that tie chapters together: Quarto's and bookdown's."""

from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from pathlib import Path

import yaml

from multilo_ls.core.problem import Problem
from multilo_ls.core.span import Span
from multilo_ls.manuscript.markdown.front_matter import bibliographies, fields, scalars
from multilo_ls.project.files import Files
from multilo_ls.workspace.survey import Survey

PROJECT_FILES = ("_quarto.yml", "_quarto.yaml", "_metadata.yml", "_metadata.yaml", "_bookdown.yml")


def inherited_bibliographies(path: Path, files: Files) -> Iterator[tuple[Path, str, Span]]:
    """Those that Quarto's files in the folders above declare, each with where it does."""
    for folder in path.parents:
        if not folder.is_relative_to(files.root):
            return
        for settings in (folder / name for name in PROJECT_FILES[:-1]):
            for file in (settings, *_metadata_files(settings, files)):
                yield from ((file, name, span) for name, span in bibliographies(_fields(file, files)))


def bookdown_chapters(path: Path, files: Files, survey: Survey) -> list[Path]:
    """The files that bookdown joins to this one, if it is a book's index."""
    if path.name.lower() != "index.rmd":
        return []
    settings = _fields(path.with_name("_bookdown.yml"), files)
    if listed := [path.parent / name for name, _ in scalars(settings.get("rmd_files"))]:
        return [chapter for chapter in listed if chapter in survey.texts]
    folders = {path.parent, *(path.parent / name for name, _ in scalars(settings.get("rmd_subdir")))}
    return [text for text in survey.texts if text.parent in folders and text.suffix.lower() == ".rmd"]


def _metadata_files(settings: Path, files: Files) -> list[Path]:
    return [settings.parent / name for name, _ in scalars(_fields(settings, files).get("metadata-files"))]


def _fields(path: Path, files: Files) -> dict[str, yaml.Node]:
    with suppress(Problem, OSError, ValueError):
        if files.exists(path):
            return _parsed(files.read(path))
    return {}


@lru_cache(maxsize=32)
def _parsed(text: str) -> dict[str, yaml.Node]:
    return fields(text) or {}
