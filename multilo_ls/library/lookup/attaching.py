"""Gives a library what has been fetched for it. The writer's own texts always come first."""

import asyncio
import json
from collections.abc import Sequence
from dataclasses import asdict, replace
from pathlib import Path

from multilo_ls.core.reference import Reference
from multilo_ls.library.cache import store
from multilo_ls.library.ledger import Ledger
from multilo_ls.library.library import Holding, Library
from multilo_ls.library.lookup.fetched import recall_all
from multilo_ls.library.source import REFERENCE_LIST, read_pages


async def with_fetched(library: Library, ledger: Ledger, unlisted: Sequence[Reference]) -> Library:
    if not (found := await asyncio.to_thread(lambda: recall_all([*library.distinct, *unlisted]))):
        return library
    holdings = {key: library.holdings.get(key) or Holding() for key in found}
    files = {key: one.file for key, one in found.items() if one.file and not holdings[key].extracted}
    documents = await ledger.read(files.values())
    texts = {key: file for key, file in files.items() if documents[file].content}
    for key, fetched in found.items():
        holdings[key] = replace(holdings[key], fetched=fetched)
        if file := texts.get(key):
            extracted = documents[file].extracted
            extracted = extracted if fetched.is_as_printed else await asyncio.to_thread(_unnumbered, extracted)
            holdings[key] = replace(holdings[key], file=file, extracted=extracted)
    references = (replace(one, full_text=texts[one.key]) if one.key in texts else one for one in library.references)
    known = {one.key: one for one in unlisted if one.key in found}
    return replace(library, references=tuple(references), holdings={**library.holdings, **holdings}, unlisted=known)


def _unnumbered(extracted: Path) -> Path:
    """Its pages without their printed numbers, against which a right locator would be called wrong."""
    copy, listed = extracted.with_stem(f"{extracted.stem}-unnumbered"), extracted.with_suffix(REFERENCE_LIST)
    if not copy.exists() or copy.stat().st_mtime_ns < extracted.stat().st_mtime_ns:
        if listed.exists():
            store(copy.with_suffix(REFERENCE_LIST), listed.read_text(encoding="utf-8"))
        store(copy, json.dumps([asdict(replace(page, label=None)) for page in read_pages(extracted)]))
    return copy
