"""Web of Science's tagged plain text."""

import re
from pathlib import Path

from multilo_ls.library.formats.reading import Reading, date_fields, inverted_names
from multilo_ls.library.formats.tagged import records

_TAG = re.compile(r"\ufeff?([A-Z][A-Z0-9])(?:\s|$)")
_TYPES = {"J": "article-journal", "B": "book", "S": "chapter", "C": "paper-conference", "P": "patent"}
_TAGS = {
    "title": "TI",
    "container-title": "SO",
    "collection-title": "SE",
    "abstract": "AB",
    "volume": "VL",
    "issue": "IS",
    "publisher": "PU",
    "publisher-place": "PI",
    "language": "LA",
    "keyword": "DE",
    "DOI": "DI",
    "ISBN": "BN",
    "ISSN": "SN",
    "PMID": "PM",
}


def read(text: str, path: Path) -> Reading:
    reading = Reading(path)
    for record in records(text, _TAG, "PT"):
        pages = "-".join(filter(None, (record.first("BP AR"), record.first("EP"))))
        reading.add(
            "",
            record.start,
            record.variables(_TAGS) | {"page": pages},
            type=_TYPES.get(record.first("PT"), "document"),
            authors=inverted_names(record.each_line("AF") or record.each_line("AU") or record.each_line("CA")),
            editors=inverted_names(record.each_line("BE")),
            **date_fields(record.first("PY EA"), record.first("PD")),
        )
    return reading
