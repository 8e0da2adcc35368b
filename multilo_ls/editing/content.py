"""What a file holds, with all that it takes to save it back byte for byte."""

import codecs
import stat
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path

from multilo_ls.core.decoding import decode
from multilo_ls.core.problem import Problem
from multilo_ls.project.files import MAX_TEXT_BYTES, MEGABYTE

_WIDE_MARKS = (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE, codecs.BOM_UTF32_BE)


@dataclass(frozen=True, slots=True)
class Form:
    encoding: str = "utf-8"
    bom: bool = False
    binary: bool = False
    """The text stands for bytes, one character each, and can only be replaced whole."""
    mode: int | None = field(default=None, compare=False)


@dataclass(frozen=True, slots=True)
class Content:
    text: str
    form: Form = Form()

    @classmethod
    def of(cls, data: bytes, mode: int | None = None) -> "Content":
        if b"\0" not in data or data.startswith(_WIDE_MARKS):
            decoded = decode(data)
            for bom in (False, True):
                content = cls(decoded.text, Form(decoded.encoding, bom, mode=mode))
                with suppress(Problem):
                    if content.encode("") == data:
                        return content
        return cls(data.decode("latin-1"), Form("latin-1", binary=True, mode=mode))

    def with_text(self, text: str) -> "Content":
        return replace(self, text=text)

    def encode(self, name: str) -> bytes:
        try:
            return ("\ufeff" * self.form.bom + self.text).encode(self.form.encoding)
        except UnicodeEncodeError as error:
            character = error.object[error.start]
            raise Problem(
                f"{name} is saved as {self.form.encoding}, which can't hold {character!r} (U+{ord(character):04X}), "
                "so nothing was changed. Write it another way, or save the file as UTF-8."
            ) from error
        except LookupError as error:
            raise Problem(f"{name} can't be saved in the unknown encoding {self.form.encoding!r}.") from error

    def savable(self) -> "Content":
        """An editor's buffer may hold characters that its file's encoding doesn't."""
        try:
            self.encode("")
        except Problem:
            return Content(self.text.encode(errors="replace").decode(), Form(mode=self.form.mode))
        return self


def read_content(path: Path) -> Content | None:
    """None if there is no such file."""
    try:
        status = path.stat()
        if not stat.S_ISREG(status.st_mode):
            raise Problem(f"{path.name} is not a file.")
        if status.st_size > MAX_TEXT_BYTES:
            raise Problem(f"{path.name} is over {MAX_TEXT_BYTES // MEGABYTE} MB, too large to change undoably.")
        return Content.of(path.read_bytes(), status.st_mode & 0o777)
    except FileNotFoundError:
        return None
    except OSError as error:
        raise Problem(f"{path.name} can't be read: {error.strerror}.") from error
