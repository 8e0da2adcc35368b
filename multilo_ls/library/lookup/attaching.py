"""Gives a library what has been fetched for it. The writer's own texts always come first."""

import asyncio
from dataclasses import replace

from multilo_ls.library.ledger import Ledger
from multilo_ls.library.library import Holding, Library
from multilo_ls.library.lookup.fetched import recall_all


async def with_fetched(library: Library, ledger: Ledger) -> Library:
    entries = (entry for entry in library.references if library.get(entry.key) is entry)
    if not (found := await asyncio.to_thread(recall_all, entries)):
        return library
    holdings = {key: library.holdings.get(key) or Holding() for key in found}
    files = {key: one.file for key, one in found.items() if one.file and not holdings[key].extracted}
    documents = await ledger.read(files.values())
    texts = {key: file for key, file in files.items() if documents[file].content}
    for key, fetched in found.items():
        holdings[key] = replace(holdings[key], fetched=fetched)
        if file := texts.get(key):
            holdings[key] = replace(holdings[key], file=file, extracted=documents[file].extracted)
    references = (replace(one, full_text=texts[one.key]) if one.key in texts else one for one in library.references)
    return replace(library, references=tuple(references), holdings={**library.holdings, **holdings})
