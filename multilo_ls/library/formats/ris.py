"""RIS."""

import re
from collections.abc import Sequence
from pathlib import Path

from multilo_ls.core.edit import Edit
from multilo_ls.core.reference import Reference
from multilo_ls.core.span import Span
from multilo_ls.library.formats.appending import at_end
from multilo_ls.library.formats.reading import (
    Reading,
    date_fields,
    inverted,
    inverted_names,
    iso_date,
    safe_from_html,
    variables_of,
)
from multilo_ls.library.formats.tagged import Record, records
from multilo_ls.library.identifiers import find_doi

_TAG = re.compile(r"\ufeff?\s*([A-Z][A-Z0-9](?=\s{1,3}[-–])|[A-Za-z][A-Za-z0-9](?=  -))\s+[-–](?:\s+|$)")
# In both tables the first name is the one that is written.
_TYPES = {
    "article-journal": "JOUR EJOUR JFULL ABST INPR",
    "article-magazine": "MGZN",
    "article-newspaper": "NEWS",
    "book": "BOOK EBOOK EDBOOK",
    "chapter": "CHAP ECHAP",
    "paper-conference": "CONF CPAPER",
    "thesis": "THES",
    "report": "RPRT",
    "manuscript": "UNPB MANSCPT",
    "webpage": "ELEC WEB BLOG",
    "dataset": "DATA",
    "software": "COMP",
    "patent": "PAT",
}
_TAGS = {
    "title": "TI T1 CT BT",
    "container-title": "T2 JF JO JA J2 BT",
    "collection-title": "T3",
    "volume": "VL",
    "issue": "IS",
    "edition": "ET",
    "publisher": "PB",
    "publisher-place": "CY",
    "language": "LA",
    "URL": "UR",
    "annote": "RN",
}
_WRITTEN = {variable: tags.split()[0] for variable, tags in _TAGS.items()}
_WRITTEN |= {"abstract": "AB", "DOI": "DO", "ISBN": "SN", "ISSN": "SN", "keyword": "KW", "note": "N1"}
_TYPE_OF = {name: kind for kind, names in _TYPES.items() for name in names.split()}


def read(text: str, path: Path) -> Reading:
    reading = Reading(path)
    for record in records(text, _TAG, "TY"):
        key = record.lines["ID"][0][0].strip() if "ID" in record.lines else ""
        span = Span(record.offsets["ID"], record.offsets["ID"] + len(key)) if key else record.start
        if "TY" not in record.lines:
            reading.broken(span, key, 'does not start with a "TY  - " line')
        dates = [date for tag in ("PY", "Y1", "DA") if (date := date_fields(record.first(tag)))]
        links = [*record.each_line("L1"), *record.each_line("L2")]
        reading.add(
            key,
            span,
            _variables(record),
            type=_TYPE_OF.get(record.first("TY").upper(), "document"),
            authors=inverted_names(record.each_line("AU") or record.each_line("A1")),
            editors=inverted_names(record.each_line("ED") or record.each_line("A2")),
            aliases=() if key else (_key_in_pandoc(record),),
            files=tuple(link for link in links if not link.startswith("http")),
            **next(
                (date for date in dates if date["month"] and date["year"] == dates[0]["year"]),
                dates[0] if dates else {},
            ),
        )
    return reading


def append(text: str, references: Sequence[Reference]) -> list[Edit]:
    return [at_end(text, "\n".join(_written(reference) for reference in references))]


def _key_in_pandoc(record: Record) -> str:
    """What a Markdown manuscript has to cite a record by, when it has no ID."""
    families = [re.split(r"[,\s]", name)[0] for name in record.values("AU A1")]
    return "_".join([*families, *record.values("PY Y1")])


def _variables(record: Record) -> dict[str, str]:
    number = record.first("SN")
    return record.variables(_TAGS) | {
        "abstract": " ".join(part for part in record.values("AB N2") if not part.startswith("Copyright of ")),
        "DOI": find_doi(record.first("DO DI")) or find_doi(record.first("L3")) or find_doi(record.first("M3")),
        "URL": next(iter(record.each_line("UR")), ""),
        "page": "-".join(filter(None, (record.first("SP"), record.first("EP")))),
        "ISSN" if re.match(r"\d{4}-?\d{3}[\dX]\b", number) else "ISBN": number,
        "keyword": ", ".join(record.each_line("KW")),
    }


def _written(reference: Reference) -> str:
    variables = variables_of(reference)
    first_page, _, last_page = variables.get("page", "").partition("-")
    lines = [
        ("TY", _TYPES.get(reference.type, "GEN").split()[0]),
        ("ID", reference.key),
        *(("AU", inverted(name)) for name in reference.authors),
        *(("ED", inverted(name)) for name in reference.editors),
        ("PY", str(reference.year or "")),
        ("DA", iso_date(reference).replace("-", "/") if reference.month else ""),
        *((_WRITTEN[variable], value) for variable, value in variables.items() if variable in _WRITTEN),
        ("SP", first_page),
        ("EP", last_page),
        *(("L1", file) for file in reference.files if file.isprintable()),
    ]
    return "".join(f"{tag}  - {safe_from_html(value)}\n" for tag, value in lines if value) + "ER  - \n"
