"""PubMed's MEDLINE format, saved as .nbib or .txt."""

import re
from pathlib import Path

from multilo_ls.core.reference import Name
from multilo_ls.library.formats.reading import Reading, date_fields, inverted_names
from multilo_ls.library.formats.tagged import Record, records

_TAG = re.compile(r"\ufeff?([A-Z]{2,4})\s{0,2}[-–](?:\s+|$)")
_TAGS = {
    "title": "TI BTI TT",
    "container-title": "JT TA BTI",
    "abstract": "AB OAB",
    "volume": "VI",
    "issue": "IP",
    "page": "PG",
    "publisher": "PB",
    "language": "LA",
    "ISBN": "ISBN",
    "PMID": "PMID",
    "PMCID": "PMC",
}


def read(text: str, path: Path) -> Reading:
    reading = Reading(path)
    for record in records(text, _TAG, "PMID"):
        ids = [*record.values("LID"), *record.values("AID")]
        reading.add(
            "",
            record.start,
            record.variables(_TAGS) | {"DOI": next((value for value in ids if value.endswith("[doi]")), "")},
            type="article-journal" if "BTI" not in record.lines else "chapter" if "TI" in record.lines else "book",
            authors=_authors(record),
            editors=inverted_names(record.values("FED")),
            **date_fields(record.first("DP")),
        )
    return reading


def _authors(record: Record) -> tuple[Name, ...]:
    with_initials = (re.sub(r" ([A-Z]{1,3})$", r", \1", name) for name in record.values("AU"))
    return inverted_names(record.values("FAU") or with_initials) or tuple(map(Name, record.values("CN")))
