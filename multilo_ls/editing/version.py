"""One entry of the history or the trash. It is stored as a zip file, so any archive tool can recover its text."""

import json
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from enum import StrEnum
from io import BytesIO
from pathlib import Path
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

from pydantic import AwareDatetime, BaseModel

from multilo_ls.core.problem import Problem
from multilo_ls.editing.author import WRITER, Author
from multilo_ls.editing.content import Content, Form
from multilo_ls.editing.state import NewerFormat
from multilo_ls.project.files import MAX_TEXT_BYTES, MEGABYTE

FORMAT = 1
_ABOUT = "about.json"


class Cause(StrEnum):
    """What the kept text was replaced by, or `save` where the writer saved that very text."""

    EDIT = "edit"
    SAVE = "save"
    UNDO = "undo"
    RESTORE = "restore"
    DELETE = "delete"


class Damaged(Problem):
    pass


class Version(BaseModel, frozen=True):
    id: str
    name: str
    """The file: relative to the project, or absolute if it is outside."""
    time: AwareDatetime
    cause: Cause
    author: Author = WRITER
    existed: bool = True
    """False for the version from before a file was created."""
    undone: bool = False


@dataclass(frozen=True, slots=True)
class Record:
    """A version with its texts. None stands for a file that doesn't exist."""

    version: Version
    before: Content | None
    written: Content | None = None
    """For a run: the file as it last left it."""
    without: Content | None = None
    """For a run: that same file without the run's edits, but with what the writer typed meanwhile."""
    kept: tuple[str, ...] = ()
    """For a run: places where the writer changed its words while it was still at work."""


class _About(BaseModel):
    format: int = FORMAT
    version: Version
    forms: dict[str, Form]
    kept: tuple[str, ...]


def pack(record: Record) -> bytes:
    parts = {"before": record.before, "written": record.written, "without": record.without}
    present = {name: content for name, content in parts.items() if content}
    forms = {name: content.form for name, content in present.items()}
    about = _About(version=record.version, forms=forms, kept=record.kept)
    data = BytesIO()
    with ZipFile(data, "w", ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr(_ABOUT, json.dumps(about.model_dump(), default=str))
        for name, content in present.items():
            if name == "before" or content != record.before:
                archive.writestr(name, content.text.encode(_stored_as(content.form), "surrogatepass"))
    return data.getvalue()


def read_version(path: Path) -> Version:
    with _opened(path) as (_, about):
        return about.version


def read_record(path: Path) -> Record:
    with _opened(path) as (archive, about):

        def part(name: str) -> Content | None:
            if not (form := about.forms.get(name)):
                return None
            data = _member(archive, name if name in archive.namelist() else "before", 4 * MAX_TEXT_BYTES)
            return Content(data.decode(_stored_as(form), "surrogatepass"), form)

        return Record(about.version, part("before"), part("written"), part("without"), about.kept)


@contextmanager
def _opened(path: Path) -> Iterator[tuple[ZipFile, _About]]:
    try:
        if path.is_symlink() or not path.is_file():
            raise BadZipFile
        with ZipFile(path) as archive:
            about = json.loads(_member(archive, _ABOUT, MEGABYTE))
            if about["format"] > FORMAT:
                raise NewerFormat(path)
            yield archive, _About.model_validate(about)
    except (BadZipFile, EOFError, KeyError, OSError, RuntimeError, TypeError, ValueError, zlib.error) as error:
        raise Damaged(f"{path} is damaged and can't be read.") from error


def _member(archive: ZipFile, name: str, limit: int) -> bytes:
    member = archive.getinfo(name)
    if member.file_size > limit or member.compress_type > ZIP_DEFLATED:
        raise BadZipFile
    with archive.open(member) as file:
        return file.read(limit)


def _stored_as(form: Form) -> str:
    return "latin-1" if form.binary else "utf-8"
