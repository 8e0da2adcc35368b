"""A Word file."""

import zipfile
from io import BytesIO

import docx

from multilo_ls.core.problem import Problem
from multilo_ls.library.document import Contents, Document
from multilo_ls.library.formats.reading import tidy
from multilo_ls.library.source import Page
from multilo_ls.project.files import MAX_TEXT_BYTES, MEGABYTE


def read_word(data: bytes) -> Contents:
    try:
        unpacked = sum(member.file_size for member in zipfile.ZipFile(BytesIO(data)).infolist())
    except zipfile.BadZipFile as error:
        raise Problem("is encrypted or broken, or is not a .docx file. Save it again from Word") from error
    if unpacked > MAX_TEXT_BYTES:
        raise Problem(f"unpacks to more than the limit of {MAX_TEXT_BYTES // MEGABYTE} MB")
    # By the XML, so that tables and tracked insertions are read too.
    body = docx.Document(BytesIO(data)).element.body
    paragraphs = [
        tidy("".join(run.text for run in paragraph.xpath("w:r | */w:r"))) for paragraph in body.xpath(".//w:p")
    ]
    return Contents(Document(), [Page("\n".join(filter(None, paragraphs)))])
