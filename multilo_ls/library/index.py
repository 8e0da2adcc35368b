"""Searches the passages of a library. tantivy is imported on first use."""

import json
import re
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

from multilo_ls.core.digest import digest
from multilo_ls.library.source import CacheLost, Source

if TYPE_CHECKING:
    import tantivy

SOUND = "sound"
"""A file in the index's folder. Without it the index is made again."""
_LOST = "The search index is gone or damaged, and will be made again. Try again."
MAX_TERMS = 64
_UNSPACED = re.compile("[\u3040-\u30ff\u3400-\u9fff]")


@dataclass(frozen=True, slots=True)
class Hit:
    source: Source
    page: int | None
    label: str | None
    text: str
    """Verbatim."""
    score: float
    part: str = "text"
    """Where the passage is from: "text", "abstract", "notes" or "title"."""


@dataclass(frozen=True, slots=True)
class Searcher:
    """Cheap to pickle. The index may also hold other libraries of the project, so it knows its own sources."""

    folder: Path
    members: str = ""
    """The ids of its sources, with spaces between."""

    @property
    def member_list(self) -> Path:
        """It exists for as long as the index holds every member."""
        return self.folder / f"{digest(self.members)}.members"

    def search(self, query: str, limit: int = 10) -> list[Hit]:
        """The best passages first. The query is only words: nothing in it is an operator."""
        from tantivy import Occur, Query

        terms = list(dict.fromkeys(analyzer().analyze(searchable(query))))[:MAX_TERMS]
        if not (terms and self.members and limit > 0):
            return []
        with noticing_damage(self.folder):
            searcher, members = _opened(self)
            wanted = Query.boolean_query(
                [(Occur.Should, Query.term_query(schema(), "words", t, "freq")) for t in terms]
            )
            found = _passages(searcher, wanted, min(limit, searcher.num_docs))
            if any(owner not in members for _, owner, _ in found):  # Filtering is slow, and seldom needed.
                ours = Query.const_score_query(Query.term_set_query(schema(), "owner", list(members)), 0.0)
                found = _passages(searcher, Query.boolean_query([(Occur.Must, wanted), (Occur.Must, ours)]), limit)
            sources = {owner: _source(searcher, owner) for owner in {owner for _, owner, _ in found}}
            return [
                Hit(sources[owner], page, label, text, score, part) for score, owner, (part, page, label, text) in found
            ]


@cache
def schema() -> "tantivy.Schema":
    """A passage has `owner`, `words` and `data`. Each source has one more document, with `id` and `data`."""
    from tantivy import SchemaBuilder

    builder = SchemaBuilder()
    builder.add_text_field("id", tokenizer_name="raw", index_option="basic")
    builder.add_text_field("owner", stored=True, tokenizer_name="raw", index_option="basic")
    builder.add_text_field("words", tokenizer_name="prose", index_option="freq")
    builder.add_bytes_field("data", stored=True)
    return builder.build()


@cache
def analyzer() -> "tantivy.TextAnalyzer":
    from tantivy import Filter, TextAnalyzerBuilder, Tokenizer

    builder = TextAnalyzerBuilder(Tokenizer.simple()).filter(Filter.remove_long(60)).filter(Filter.lowercase())
    return (
        builder.filter(Filter.ascii_fold()).filter(Filter.stopword("english")).filter(Filter.stemmer("english")).build()
    )


def searchable(text: str) -> str:
    """Chinese and Japanese have no spaces, so each character counts as a word."""
    if text.isascii():
        return text
    return _UNSPACED.sub(r" \g<0> ", unicodedata.normalize("NFKC", text.encode(errors="ignore").decode()))


def open_index(folder: Path) -> "tantivy.Index":
    from tantivy import Index

    index = Index.open(str(folder))
    index.config_reader("manual")  # Otherwise a thread polls the folder for ever.
    index.register_tokenizer("prose", analyzer())
    return index


def record_of(searcher: "tantivy.Searcher", member: str) -> "tantivy.DocAddress | None":
    from tantivy import Query

    hits = searcher.search(Query.term_query(schema(), "id", member, "basic"), 1, count=False).hits
    return hits[0][1] if hits else None


@contextmanager
def noticing_damage(folder: Path) -> Iterator[None]:
    try:
        yield
    except BaseException as error:
        # A panic in Rust arrives as a BaseException whose class can't be imported.
        if not isinstance(error, (ValueError, OSError)) and type(error).__name__ != "PanicException":
            raise
        _opened.cache_clear()
        with suppress(OSError):
            (folder / SOUND).unlink()
        raise CacheLost(_LOST) from error


@lru_cache(maxsize=4)
def _opened(searcher: Searcher) -> "tuple[tantivy.Searcher, frozenset[str]]":
    if not searcher.member_list.exists():
        raise CacheLost(_LOST)
    return open_index(searcher.folder).searcher(), frozenset(searcher.members.split())


def _passages(searcher: "tantivy.Searcher", query: "tantivy.Query", limit: int) -> list[tuple[float, str, Any]]:
    found = [(score, searcher.doc(at)) for score, at in searcher.search(query, max(1, limit), count=False).hits]
    return [(score, document["owner"][0], json.loads(document["data"][0])) for score, document in found]


def _source(searcher: "tantivy.Searcher", member: str) -> Source:
    if (address := record_of(searcher, member)) is None:
        raise ValueError(f"no record of {member}")
    *texts, file, extracted = json.loads(searcher.doc(address)["data"][0])
    key, title, fingerprint, abstract, notes = texts
    return Source(key, title, fingerprint, abstract, notes, file and Path(file), extracted and Path(extracted))
