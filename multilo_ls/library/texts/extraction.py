"""The worker's job: one file to its pages in the cache."""

import hashlib
import json
from contextlib import suppress
from dataclasses import asdict, replace
from pathlib import Path

from multilo_ls.core.decoding import decode
from multilo_ls.core.problem import Problem
from multilo_ls.library.cache import store
from multilo_ls.library.document import PDF, WEB_PAGES, WORD, Contents, Document, phrases
from multilo_ls.library.plain_text import paragraphs
from multilo_ls.library.source import REFERENCE_LIST, Page

_SAMPLE = 40


def extract(path: Path, folder: Path) -> Document:
    """A file that was read before, under any name or in any project, is only hashed."""
    suffix = path.suffix.lower()
    try:
        data = path.read_bytes()
    except OSError as error:
        raise Problem(f"{path.name} can't be read: {error.strerror}.") from error
    content = hashlib.sha256(data).hexdigest()[:24] + suffix.replace(".", "-")
    text_file, about_file = folder / f"{content}.json", folder / f"{content}.about.json"
    with suppress(OSError, ValueError, TypeError):
        json.loads(text_file.read_bytes())
        return Document(**json.loads(about_file.read_bytes()))
    try:
        document, pages, reference_list = _read(data, suffix)
    except Problem as problem:
        return Document(fault=str(problem))
    except Exception as error:  # Each parser has its own ways to fail on a damaged file.
        return Document(fault=f"is broken ({type(error).__name__}). Save or download it again")
    if document.fault or not any(page.text for page in pages):
        return replace(document, fault=document.fault or "has no text")
    sample = phrases(" ".join(page.text for page in pages[:: max(1, len(pages) // 10)]), _SAMPLE)
    document = replace(document, content=content, sample=" ".join(sample))
    store(text_file, json.dumps([asdict(page) for page in pages], ensure_ascii=False))
    store(text_file.with_suffix(REFERENCE_LIST), json.dumps(reference_list))
    store(about_file, json.dumps(asdict(document)))
    return document


def _read(data: bytes, suffix: str) -> Contents:
    if suffix == PDF:
        from multilo_ls.library.texts.pdf import read_pdf

        return read_pdf(data)
    if suffix in WEB_PAGES:
        from multilo_ls.library.texts.web_page import read_web_page

        return read_web_page(data)
    if suffix == WORD:
        from multilo_ls.library.texts.word import read_word

        return read_word(data)
    if "\0" in (text := decode(data).text):
        raise Problem("is binary, or UTF-16 without a byte order mark. Save it as UTF-8")
    return Contents(Document(), [Page(paragraphs(text))])
