from collections.abc import Sequence
from pathlib import Path
from typing import Protocol

from multilo_ls.claims.cited import Cited
from multilo_ls.core.span import Span
from multilo_ls.editing.author import Author
from multilo_ls.library.index import Hit
from multilo_ls.library.library import Library
from multilo_ls.library.lookup.candidate import Candidate
from multilo_ls.manuscript.citation import Citation
from multilo_ls.manuscript.macros import CiteMacros
from multilo_ls.models.gate import Gate


class Research(Protocol):
    """What a run can find out about its project. A `path` picks the library of that file's document."""

    def files(self) -> Sequence[Path]: ...

    def is_bibliography(self, path: Path) -> bool: ...

    def macros(self, path: Path) -> CiteMacros: ...

    def resolves(self, path: Path, citation: Citation) -> bool:
        """Whether citing this would give a real entry in the reference list."""

    async def refresh(self) -> None:
        """Take in files that have come, gone or changed."""

    async def library(self, path: Path | None) -> Library: ...

    async def text_of(self, path: Path) -> str:
        """Of a PDF or a Word file, which need not be in the library."""

    async def search(self, path: Path | None, query: str, limit: int) -> list[Hit]: ...

    async def check(self, path: Path, spans: Sequence[Span] | None = None) -> list[Cited]:
        """Claim Check of a file, or of the paragraphs that `spans` touch."""

    async def check_earlier(self, path: Path, text: str) -> list[Cited]:
        """Claim Check of the paragraphs of an earlier `text` that the file no longer has."""

    async def judge_deeply(self, citations: Sequence[Cited], gate: Gate) -> str: ...

    async def find_sources(
        self, path: Path | None, query: str, run_id: str, *, is_private: bool
    ) -> tuple[list[Candidate], str]:
        """With a note on what was not searched. A private query stays on this machine."""

    async def add_source(self, path: Path | None, name: str, author: Author) -> str:
        """Add the work with this identifier from a service's record, and say under which key."""

    async def drifts(self, rewrites: Sequence[tuple[str, str]]) -> list[str | None]:
        """For each sentence, whether its rewrite "reverses" or "strengthens" it."""
