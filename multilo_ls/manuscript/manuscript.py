from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property

from multilo_ls.core.span import Span
from multilo_ls.manuscript.block import Atom, Block, Declaration, Heading
from multilo_ls.manuscript.format import Format
from multilo_ls.manuscript.macros import CiteMacros
from multilo_ls.manuscript.scanner import NEVER, Carry

MAX_MANUSCRIPT_BYTES = 20_000_000


@dataclass
class _Memo:
    """Blocks read so far. It outlives one version, as an opened comment is usually closed a moment later."""

    blocks: dict[tuple[Carry, str], tuple[Block, Carry]] = field(default_factory=dict)
    characters: int = 0


@dataclass(frozen=True, eq=False)
class Manuscript:
    """One file, in any format, as a row of blocks whose texts add up to the whole."""

    text: str
    format: Format
    macros: CiteMacros
    blocks: tuple[Block, ...]
    starts: tuple[int, ...]
    unclosed: Atom | None
    """The start of a comment, formula or code block that never ends, and so hides the rest of the file."""
    _memo: _Memo = field(repr=False)

    @classmethod
    def read(
        cls, text: str, syntax: Format, previous: "Manuscript | None" = None, macros: CiteMacros | None = None
    ) -> "Manuscript":
        """Only the blocks that differ from those of `previous` are scanned."""
        macros = macros or {}
        reusable = previous and previous.format is syntax and previous.macros == macros
        memo = previous._memo if previous and reusable else _Memo()
        keys: list[tuple[Carry, str]] = []
        blocks: list[Block] = []
        ends = syntax.block_ends(text)
        starts = (0, *ends[:-1])
        carry, opened = Carry(), None
        for start, end in zip(starts, ends, strict=True):
            key = carry, text[start:end]
            if (known := memo.blocks.get(key)) is None:
                known = memo.blocks[key] = syntax.scanner(key[1], carry, macros).read()
                memo.characters += end - start
            block, after = known
            if after.unclosed and not (carry.unclosed and len(block.atoms) == 1):
                opened = Atom(block.atoms[-1].kind, block.atoms[-1].span.shifted(start))
            carry = after
            keys.append(key)
            blocks.append(block)
        if memo.characters > 4 * len(text):
            memo = _Memo({key: memo.blocks[key] for key in keys}, len(text))
        hides_text = carry.unclosed and carry.unclosed[1] != NEVER
        return cls(text, syntax, macros, tuple(blocks), starts, opened if hides_text else None, memo)

    def placed(self) -> Iterator[tuple[int, Block]]:
        return zip(self.starts, self.blocks, strict=True)

    def index_at(self, offset: int) -> int:
        return bisect_right(self.starts, offset) - 1

    @cached_property
    def declarations(self) -> list[Declaration]:
        return [
            Declaration(found.kind, found.value, found.span.shifted(start), found.detail)
            for start, block in self.placed()
            for found in block.declarations
        ]

    @cached_property
    def headings(self) -> list[Heading]:
        return [
            Heading(heading.level, heading.title, heading.span.shifted(start))
            for start, block in self.placed()
            for heading in block.headings
        ]

    @cached_property
    def sections(self) -> list[tuple[Heading, Span]]:
        """Each heading with all that stands under it."""
        headings = self.headings
        starts = [self.text.rfind("\n", 0, heading.span.start) + 1 for heading in headings]
        found = []
        for index, heading in enumerate(headings):
            later = (starts[at] for at in range(index + 1, len(headings)) if headings[at].level <= heading.level)
            found.append((heading, Span(starts[index], max(next(later, len(self.text)), heading.span.end))))
        return found
