"""Project files that tie chapters together: Quarto's and bookdown's."""

from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from itertools import takewhile
from pathlib import Path

import yaml

from multilo_ls.core.problem import Problem
from multilo_ls.core.span import Span
from multilo_ls.manuscript.markdown.front_matter import (
    bibliographies,
    children,
    cross_reference_prefixes,
    fields,
    scalars,
)
from multilo_ls.project.files import Files
from multilo_ls.workspace.structure.survey import Survey

_QUARTO_FILES = ("_quarto.yml", "_quarto.yaml", "_metadata.yml", "_metadata.yaml")


def inherited_bibliographies(path: Path, files: Files) -> Iterator[tuple[Path, str, Span]]:
    """Those that Quarto's files in the folders above declare, each with where it does."""
    for file in _quarto_files(path, files):
        yield from ((file, name, span) for name, span in bibliographies(_fields(file, files)))


def inherited_labels(path: Path, files: Files) -> list[str]:
    return [label for file in _quarto_files(path, files) for label, _ in cross_reference_prefixes(_fields(file, files))]


def chapters(path: Path, files: Files, survey: Survey) -> list[Path]:
    """The files that a book joins to this one, if it is the index."""
    if path.stem.lower() != "index":
        return []
    book = children(_fields(path.with_name("_quarto.yml"), files).get("book"))
    listed = (path.parent / name for part in ("chapters", "appendices") for name, _ in scalars(book.get(part)))
    return [chapter for chapter in listed if chapter in survey.texts] or _bookdown_chapters(path, files, survey)


def _bookdown_chapters(path: Path, files: Files, survey: Survey) -> list[Path]:
    if path.suffix.lower() != ".rmd":
        return []
    settings = _fields(path.with_name("_bookdown.yml"), files)
    if listed := [path.parent / name for name, _ in scalars(settings.get("rmd_files"))]:
        return [chapter for chapter in listed if chapter in survey.texts]
    folders = {path.parent, *(path.parent / name for name, _ in scalars(settings.get("rmd_subdir")))}
    return [text for text in survey.texts if text.parent in folders and text.suffix.lower() == ".rmd"]


def _quarto_files(path: Path, files: Files) -> Iterator[Path]:
    for folder in takewhile(lambda folder: folder.is_relative_to(files.root), path.parents):
        for settings in filter(files.exists, (folder / name for name in _QUARTO_FILES)):
            yield from (settings, *_metadata_files(settings, files), *_profiles(settings, _changed_at(folder)))


@lru_cache(maxsize=32)
def _profiles(settings: Path, _folder_changed_at: int) -> list[Path]:
    return sorted(settings.parent.glob(f"{settings.stem}-*{settings.suffix}"))


def _changed_at(folder: Path) -> int:
    return folder.stat().st_mtime_ns if folder.is_dir() else 0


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
