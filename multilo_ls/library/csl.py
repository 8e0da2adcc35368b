"""CSL items, to references and back."""

import re
from collections.abc import Callable, Mapping
from typing import Any

from multilo_ls.core.reference import Name, Reference
from multilo_ls.core.span import Span
from multilo_ls.library.formats.file_field import read_files
from multilo_ls.library.formats.reading import (
    DETAILS,
    Reading,
    date_fields,
    date_parts,
    inverted_names,
    tidy,
    variables_of,
    without_html,
)

VERBATIM = ("id", "type", "DOI", "URL", "file")
_VARIABLES = {name.lower(): name for name in (*DETAILS, "title", "container-title", "abstract", "annote", "DOI", "URL")}
# Crossref's names, which its CSL-JSON keeps.
_TYPES = {"journal-article": "article-journal", "book-chapter": "chapter", "proceedings-article": "paper-conference"}
_MARKDOWN = re.compile(r"\\([!-/:-@\[-`{-~])|(\*{1,2})(?=\S)([^*]*[^\s*\\])\2|\[([^\[\]]*)\]\{[^{}]*\}")


def to_csl(reference: Reference) -> dict[str, Any]:
    item: dict[str, Any] = {"id": reference.key, "type": reference.type}
    for role, names in (("author", reference.authors), ("editor", reference.editors)):
        if names:
            item[role] = [_csl_name(name) for name in names]
    if parts := date_parts(reference):
        item["issued"] = {"date-parts": [parts]}
    item |= variables_of(reference)
    if reference.full_text:
        item["file"] = str(reference.full_text)
    return item


def add_item(reading: Reading, item: Mapping[Any, Any], span: Span, plain: Callable[[str], str] = without_html) -> None:
    """Takes whatever shapes the values have, since most files stray from the schema somewhere."""
    item = {str(name).lower(): value for name, value in item.items()}
    variables = {
        name: tidy(text_of(value) if name in VERBATIM else plain(text_of(value)))
        for lower, value in item.items()
        if (name := _VARIABLES.get(lower))
    }
    kind, files = tidy(text_of(item.get("type"))).lower(), item.get("file")
    reading.add(
        key_of(item),
        span,
        variables,
        type=_TYPES.get(kind, kind or "document"),
        authors=_names(item.get("author"), plain),
        editors=_names(item.get("editor"), plain),
        files=tuple(path for file in listed(files) for path in read_files(tidy(text_of(file)))),
        # Manubot cites by the identifier that it keeps in the note.
        aliases=tuple(re.findall(r"(?:standard|original)_id: (\S+)", variables.get("note", ""))),
        **date_fields(_date(item.get("issued") or item.get("year"))),
    )


def key_of(item: Mapping[Any, Any]) -> str:
    return tidy(text_of(item.get("id")) or text_of(item.get("citation-key")))


def from_markdown(text: str) -> str:
    """Pandoc reads the values in YAML as Markdown."""
    return _MARKDOWN.sub(lambda found: found[1] or found[3] or found[4] or "", without_html(text))


def listed(value: object) -> list[Any]:
    return value if isinstance(value, list) else [] if value is None else [value]


def text_of(value: object) -> str:
    if type(value) is str:
        return value
    first = next(iter(listed(value)), None)
    return "" if first is None or isinstance(first, (list, Mapping)) else str(first)


def _csl_name(name: Name) -> dict[str, str]:
    if not name.given:
        return {"literal": name.family} if " " in name.family else {"family": name.family}
    return {"family": name.family, "given": name.given} | ({"suffix": name.suffix} if name.suffix else {})


def _names(value: object, plain: Callable[[str], str]) -> tuple[Name, ...]:
    names: list[Name] = []
    for name in listed(value):
        if isinstance(name, Mapping):
            part = {field: tidy(plain(text_of(text))) for field, text in name.items()}.get
            family = tidy(f"{part('dropping-particle', '')} {part('non-dropping-particle', '')} {part('family', '')}")
            whole = part("literal") or part("name") or part("given", "")
            names.append(Name(family, part("given", ""), part("suffix", "")) if family else Name(whole))
        else:
            names += inverted_names([tidy(plain(text_of(name)))])
    return tuple(name for name in names if name.family)


def _date(value: object) -> str:
    date = next(iter(listed(value)), None)
    if not isinstance(date, Mapping):
        return text_of(date)
    parts = listed(date.get("date-parts")) or [date.get(part) for part in ("year", "month", "day")]
    stated = "-".join(text for part in (parts[0] if isinstance(parts[0], list) else parts) if (text := text_of(part)))
    return stated or text_of(date.get("raw") or date.get("literal"))
