"""Hayagriva, the YAML bibliography of Typst."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from multilo_ls.core.edit import Edit
from multilo_ls.core.reference import Name, Reference
from multilo_ls.library.csl import listed, text_of
from multilo_ls.library.formats.appending import at_end
from multilo_ls.library.formats.reading import (
    Reading,
    date_fields,
    inverted,
    inverted_names,
    iso_date,
    tidy,
    variables_of,
)
from multilo_ls.library.formats.yaml_tree import Table, dump, trees

_KEY = re.compile(r"""(?<![^\r\n])["']?([^\s#"'-][^\r\n"']*?)["']?:(?!\S)""")
_ENTRY_START = re.compile(rf"{_KEY.pattern}(?![ \t]*\w)")
# A CSL type, as an entry's type and its parent's.
_TYPES = {
    "article-journal": ("article", "periodical"),
    "article-newspaper": ("article", "newspaper"),
    "paper-conference": ("article", "proceedings"),
    "chapter": ("chapter", "book"),
    "webpage": ("web", "web"),
    "software": ("repository", "misc"),
} | {kind: (kind, "misc") for kind in ("book", "thesis", "report", "patent", "manuscript")}
_TYPE_OF = {pair: kind for kind, pair in _TYPES.items()} | {("article", "conference"): "paper-conference"}
_TYPE_ALONE = {own: kind for kind, (own, _) in reversed(_TYPES.items())} | {"anthos": "chapter", "blog": "webpage"}
_FIELDS = {"page": "page-range", "publisher-place": "location", "URL": "url"}
_FIELDS |= {
    name: name for name in ("title", "abstract", "annote", "volume", "issue", "edition", "publisher", "genre", "note")
}
_OF_PARENT = ("volume", "issue", "edition", "publisher", "publisher-place")
_SERIALS = ("DOI", "ISBN", "ISSN", "PMID", "PMCID", "version")


def read(text: str, path: Path) -> Reading:
    reading = Reading(path)
    for tree in trees(text, reading, _ENTRY_START, _KEY):
        for key, entry in tree.pairs if isinstance(tree, Table) else ():
            if not isinstance(entry, Table):
                if reading.references or not entry:  # Or it is a line of a banner.
                    reading.broken(key.span, tidy(key), "has no fields")
                continue
            parent = next((one for one in listed(entry.get("parent")) if isinstance(one, Table)), Table())
            kind, parent_kind = (_text(table.get("type")).lower() for table in (entry, parent))
            reading.add(
                tidy(key),
                key.span,
                _variables(entry, parent),
                type=_TYPE_OF.get((kind, parent_kind)) or _TYPE_ALONE.get(kind, "document"),
                authors=_names(entry.get("author")),
                editors=_names(entry.get("editor") or parent.get("editor")),
                files=tuple(filter(None, map(text_of, listed(entry.get("file"))))),
                **date_fields(_text(entry.get("date") or parent.get("date"))),
            )
    return reading


def append(text: str, references: Sequence[Reference]) -> list[Edit]:
    return [at_end(text, "\n".join(dump({reference.key: _written(reference)}) for reference in references))]


def _variables(entry: Table, parent: Table) -> dict[str, str]:
    inherited = {variable: _text(parent.get(_FIELDS[variable])) for variable in _OF_PARENT}
    own = {variable: value for variable, name in _FIELDS.items() if (value := _text(entry.get(name), name != "url"))}
    serials = entry | numbers if isinstance(numbers := entry.get("serial-number"), Table) else entry
    identifiers = {name: _text(serials.get(name.lower()), formatted=False) for name in _SERIALS}
    arxiv = f"arxiv:{_text(serials.get('arxiv'))}"
    return inherited | own | identifiers | {"container-title": _text(parent.get("title")), "arxiv": arxiv}


def _text(value: object, formatted: bool = True) -> str:
    text = text_of(value.get("value") or value.get("name") if isinstance(value, Table) else value)
    return tidy(re.sub(r"\\([\\{}$])|[{}$]", lambda mark: mark[1] or "", text) if formatted else text)


def _names(value: object) -> tuple[Name, ...]:
    names: list[Name] = []
    for name in listed(value):
        if isinstance(name, Table):
            prefix, family, given, suffix = (
                _text(name.get(part), False) for part in ("prefix", "name", "given-name", "suffix")
            )
            names.append(Name(f"{prefix} {family}".strip(), given, suffix))
        else:
            names += inverted_names([_text(name, formatted=False)])
    return tuple(names)


def _written(reference: Reference) -> dict[str, Any]:
    kind, parent_kind = _TYPES.get(reference.type, ("misc", "misc"))
    variables = variables_of(reference)
    serials = {name.lower(): variables[name] for name in _SERIALS if name in variables}
    entry: dict[str, Any] = {"type": kind}
    parent = {"type": parent_kind, "title": _escaped(reference.container)} if reference.container else {}
    for variable, name in _FIELDS.items():
        if value := variables.get(variable):
            (parent if parent and variable in _OF_PARENT else entry)[name] = value if name == "url" else _escaped(value)
    entry |= {
        "author": [_written_name(name) for name in reference.authors],
        "editor": [_written_name(name) for name in reference.editors],
        "date": iso_date(reference) if reference.month else reference.year,
        "serial-number": serials | ({"arxiv": reference.arxiv} if reference.arxiv else {}),
        "file": list(reference.files),
        "parent": parent,
    }
    return {name: value for name, value in entry.items() if value}


def _written_name(name: Name) -> str | dict[str, str]:
    if "," not in name.family + name.given and not name.suffix:
        return inverted(name)
    return {
        part: text
        for part, text in (("name", name.family), ("given-name", name.given), ("suffix", name.suffix))
        if text
    }


def _escaped(text: str) -> str:
    return re.sub(r"[\\{}$]", r"\\\g<0>", text)
