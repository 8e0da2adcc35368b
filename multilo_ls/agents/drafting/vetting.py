"""The checks that a section has to pass before it reaches the page."""

import asyncio
import json
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from multilo_ls.agents.drafting.evidence import Evidence
from multilo_ls.agents.drafting.figures import (
    INLINE_EXPRESSION,
    NEEDS_SOURCE,
    Figure,
    Origin,
    figures_in,
    likeliest,
    origins_in,
    origins_stated,
)
from multilo_ls.agents.pen import Pen
from multilo_ls.agents.sources import Sources, warnings_of
from multilo_ls.claims.cited import Cited
from multilo_ls.core.edit import Revision
from multilo_ls.core.problem import Problem
from multilo_ls.core.span import Span
from multilo_ls.editing.passages import quoted
from multilo_ls.editing.reading import read
from multilo_ls.manuscript.block import DeclarationKind
from multilo_ls.manuscript.formats import format_of
from multilo_ls.manuscript.manuscript import Manuscript

_STRING = re.compile(r"""(?<=["'])[^"'{}*\n]+""")
_NUMERIC_MACRO = re.compile(r"\W*(\d[\d.,]+)(?:\W|\\xspace)*")


@dataclass
class Vetted:
    citations: list[Cited]
    faults: list[str] = field(default_factory=list)
    origins: dict[str, Origin] = field(default_factory=dict)
    """By each number as it is written."""


@dataclass
class Vetting:
    pen: Pen
    sources: Sources
    requests: Sequence[str]
    """The writer's own words, never those of an agent that hands off."""
    _macros_named: set[str] = field(default_factory=set)

    async def of(self, planned: Revision, manuscript: Manuscript, new: Span, redone: str) -> Vetted:
        """`new` is the section in the `manuscript` that is the result of `planned`.

        `redone` is the prose that it replaces, whose citations may stay without having been read.
        """
        path, research = planned.path, self.sources.research
        evidence, library = Evidence(self.sources.access.conversation.entries), await research.library(path)
        await research.check(path, [])
        vetted = Vetted([one for one in await research.check_earlier(path, planned.result) if new.contains(one.span)])
        passages: dict[str, list[str]] = {}
        for key in dict.fromkeys(cited.key for cited in vetted.citations):
            source = library.source(key)
            passages[key] = await asyncio.to_thread(evidence.passages_read, source) if source else []
            if passages[key] or re.search(rf"(?<![\w-]){re.escape(key)}(?![\w-])", redone):
                continue
            if not source:
                vetted.faults.append(f"- {key} is not in the library.")
            elif source.abstract or source.notes or source.extracted:
                vetted.faults.append(f"- You have read no passage of {key}. Search for one, or read it.")
            else:
                vetted.faults.append(f"- The library has no text of {key}, so you can't know what it says.")
        vetted.faults += await self.sources.describe([cited for cited in vetted.citations if warnings_of(cited)])
        if vetted.faults:
            vetted.faults.append(f"Where no source fits, drop the citation and put {NEEDS_SOURCE}.")
        others = await asyncio.to_thread(lambda: list(self._manuscripts(path, planned.base)))
        vetted.faults += _new_expressions(new.of(manuscript.text), [other for _, other in others])
        known = await asyncio.to_thread(lambda: list(self._origins(evidence, others)))
        for figure in figures_in(manuscript, new):
            keys = [cited.key for cited in vetted.citations if figure.sentence.contains(cited.span)]
            cited = [origin for key in keys for origin in origins_in("\n".join(passages[key]), key)]
            sentence = figure.sentence.of(manuscript.text)
            if macro := self._macro_for(figure, [other for _, other in others]):
                vetted.faults.append(f"- The manuscript has \\{macro} for {figure.written}. Use it, if that is meant.")
            elif origin := likeliest(figure, sentence, [*cited, *known]):
                vetted.origins.setdefault(figure.written, origin)
            else:
                vetted.faults.append(
                    f"- {figure.written} in {quoted(sentence, 120)} was not printed by code that reads the data, and "
                    f"is in neither the manuscript nor a passage cited there. Compute it, or add {NEEDS_SOURCE}."
                )
        return vetted

    def _manuscripts(self, path: Path, text: str) -> Iterator[tuple[Path, Manuscript]]:
        files, research = self.pen.desk.files, self.sources.research
        yield path, read(path, text, research.macros(path))
        for other in research.files():
            if other != path and format_of(other) is format_of(path) and self.sources.access.may_read(other):
                with suppress(Problem):
                    yield other, read(other, files.read(other), research.macros(other))

    def _origins(self, evidence: Evidence, manuscripts: Sequence[tuple[Path, Manuscript]]) -> Iterator[Origin]:
        files = self.pen.desk.files
        names = [files.name(path) for path in self.sources.research.files()]
        for arguments, printed in evidence.code_runs():
            code = _code(arguments)
            if data := _named_in(code, names):
                # What stands in the code itself was typed by the model, not taken from the data.
                typed = {origin.value for origin in origins_in(code, "") if abs(origin.value) >= 10 or origin.value % 1}
                found = origins_in(printed, f"code that read {', '.join(data)}")
                yield from (origin for origin in found if origin.value not in typed)
        for path, manuscript in manuscripts:
            if path in self.pen.seen:
                yield from origins_stated(manuscript, files.name(path))
        yield from origins_in("\n".join(self.requests), "your request")

    def _macro_for(self, figure: Figure, manuscripts: Sequence[Manuscript]) -> str | None:
        """Each is named only once, since the likeness may be chance."""
        for declared in (declared for manuscript in manuscripts for declared in manuscript.declarations):
            name = declared.value.lstrip("\\")
            body = _NUMERIC_MACRO.fullmatch(declared.detail) if declared.kind is DeclarationKind.MACRO else None
            if body and name not in self._macros_named and figure.value in (o.value for o in origins_in(body[1], "")):
                self._macros_named.add(name)
                return name
        return None


def _new_expressions(text: str, manuscripts: Sequence[Manuscript]) -> Iterator[str]:
    """Nothing here can run one, so a new one might print anything, or break the build."""
    known = {"".join(one.split()) for other in manuscripts for one in INLINE_EXPRESSION.findall(other.text)}
    for expression in dict.fromkeys(INLINE_EXPRESSION.findall(text)):
        if "".join(expression.split()) not in known:
            yield f"- {expression} is not one of the manuscript's inline expressions. Copy one exactly."


def _code(arguments: str) -> str:
    try:
        return str(json.loads(arguments)["code"])
    except (ValueError, LookupError, TypeError):
        return ""


def _named_in(code: str, names: Sequence[str]) -> list[str]:
    """The project's files, or else its folders, that stand in the code as strings."""
    strings = dict.fromkeys(string.removeprefix("./").strip("/") for string in _STRING.findall(code))
    named = [name for name in names if name in strings or name.rpartition("/")[2] in strings]
    folders = {folder.as_posix() for name in names for folder in Path(name).parents}
    return named or [f"{string}/" for string in strings if string in folders and string != "."]
