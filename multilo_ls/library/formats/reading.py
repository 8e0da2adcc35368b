"""What every reader returns, and the steps that they share."""

import html
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from multilo_ls.core.finding import Finding, Severity
from multilo_ls.core.reference import Name, Reference
from multilo_ls.core.span import Span
from multilo_ls.library.identifiers import find_arxiv, find_doi
from multilo_ls.library.words import composed

DETAILS = (
    *("volume", "issue", "page", "number", "edition", "version", "genre", "collection-title", "event-title"),
    *("publisher", "publisher-place", "ISBN", "ISSN", "PMID", "PMCID", "language", "keyword", "note"),
)
_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_DATE = re.compile(r"(?<!\d)(\d{4}|^\d{3}$)(?!\d)(?:[-/ ](\d\d?|[A-Za-z]{3})[A-Za-z]*(?!\d)(?:[-/ ](\d\d?)(?!\d))?)?")
COLOUR = r"\x1b\[[\d;]{0,20}m"
_UNPRINTABLE = re.compile(f"{COLOUR}|[\x00-\x08\x0e-\x1b\x7f-\x9f\ud800-\udfff\ufeff\ufffe\uffff]")
_INLINE_TAG = re.compile(
    r"</?(?:jats:|mml:)?(?:[ibu]|em|strong|su[bp]|inf|scp?|span|italic|bold)(?: [\w:-]+=[^<>]*)?>", re.I
)
_BLOCK_TAG = re.compile(r"</?(?:jats:[\w-]+|p|br|div|h[1-6])(?: [\w:-]+=[^<>]*| ?/)?>", re.I)
_ENTITY = re.compile(r"&(?:\w{2,8}|#\d{2,6}|#x[0-9a-fA-F]{2,5});")


@dataclass(frozen=True, slots=True)
class Mention:
    """A key that one entry names in a field such as `crossref`."""

    key: str
    path: Path
    span: Span
    field: str
    entry: int
    """The offset of the key of the entry that names it."""


@dataclass(eq=False)
class Reading:
    """One file. An entry that states no key has the key "" until the library gives it one."""

    path: Path
    references: list[Reference] = field(default_factory=list)
    findings: list[Finding] = field(default_factory=list)
    mentions: list[Mention] = field(default_factory=list)
    macros: dict[str, str] = field(default_factory=dict)
    complete: bool = True

    def broken(self, span: Span, key: str, cause: str) -> None:
        entry = f'Entry "{key}"' if key else "This entry"
        message = f"{entry} {cause}. The other entries were read."
        self.findings.append(Finding(self.path, span, Severity.WARNING, "broken-entry", message, key))

    def unreadable(self, message: str) -> "Reading":
        self.findings.append(Finding(self.path, Span(0, 0), Severity.WARNING, "unreadable-bibliography", message))
        self.complete = False
        return self

    def add(self, key: str, span: Span, variables: Mapping[str, str], **fields: Any) -> None:
        """`variables` are plain texts under their CSL names, and `fields` go to the `Reference` as they are."""
        get = variables.get
        url, container = get("URL", ""), get("container-title", "")
        doi = find_doi(get("DOI", "")) or (find_doi(url) if "doi.org/" in url else "")
        self.references.append(
            Reference(
                composed(key),
                self.path,
                span,
                title=get("title", ""),
                container="" if fields.get("type") == "book" and container == get("title") else container,
                doi=doi,
                url=url,
                abstract=get("abstract", ""),
                arxiv=find_arxiv(f"{get('arxiv', '')} {doi} {url} {container}"),
                annotation=get("annote", ""),
                details={name: value for name in DETAILS if (value := get(name))},
                **fields,
            )
        )


def tidy(text: str) -> str:
    """One line, with composed accents and nothing that a terminal would obey."""
    if text.isprintable() and "  " not in text:
        return composed(text.strip())
    return composed(_UNPRINTABLE.sub("", " ".join(text.split())))


def without_html(text: str) -> str:
    """Only the tags that publishers use go, so "p<0.05" and "List<T>" stay."""
    if "<" in text:
        text = _BLOCK_TAG.sub(" ", _INLINE_TAG.sub("", text))
    return _ENTITY.sub(lambda entity: html.unescape(entity[0]), text) if "&" in text else text


def safe_from_html(text: str) -> str:
    return text if without_html(text) == text else html.escape(text, quote=False)


def date_fields(text: str, month: str = "") -> dict[str, int | None]:
    """From "2019-06-04", "2019/06//", "2019 Jun 4" and the like."""
    if not (date := _DATE.search(text)):
        return {}
    month = (date[2] or month).lower()
    named = next((number for number, name in enumerate(_MONTHS, 1) if name in month), None) if month else None
    number = int(month) if re.fullmatch("0?[1-9]|1[012]", month) else named
    day = int(date[3]) if number and date[3] and 1 <= int(date[3]) <= 31 else None
    return {"year": int(date[1]), "month": number, "day": day}


def date_parts(reference: Reference) -> list[int]:
    return [part for part in (reference.year, reference.month, reference.day) if part] if reference.year else []


def iso_date(reference: Reference) -> str:
    return "-".join(f"{part:02}" if at else f"{part:04}" for at, part in enumerate(date_parts(reference)))


def variables_of(reference: Reference) -> dict[str, str]:
    """The inverse of `Reading.add`."""
    variables = {
        "title": reference.title,
        "container-title": reference.container,
        **reference.details,
        "DOI": reference.doi,
        "URL": reference.url or (reference.arxiv and f"https://arxiv.org/abs/{reference.arxiv}"),
        "abstract": reference.abstract,
        "annote": reference.annotation,
    }
    return {name: value for name, value in variables.items() if value}


def inverted_names(names: Iterable[str]) -> tuple[Name, ...]:
    """From "Family, Given, Suffix". EndNote ends an organisation's name with a comma, and doubles those within it."""
    return tuple(
        Name(name.rstrip(",").replace(",,", ",")) if name.endswith(",") else Name(*map(str.strip, name.split(",", 2)))
        for name in names
        if name.strip(", ")
    )


def inverted(name: Name) -> str:
    if "," in name.family and not name.given:
        return name.family.replace(",", ",,") + ","
    return ", ".join(part for part in (name.family, name.given, name.suffix) if part)
