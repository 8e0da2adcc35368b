"""EndNote's tagged text (.enw), which Google Scholar and many publishers offer."""

import re
from pathlib import Path

from multilo_ls.library.formats.reading import Reading, date_fields, inverted_names
from multilo_ls.library.formats.tagged import records

_TAG = re.compile(r"\ufeff?%([!-~])(?:\s+|$)")
_TYPES = {
    "Journal Article": "article-journal",
    "Book": "book",
    "Edited Book": "book",
    "Book Section": "chapter",
    "Conference Paper": "paper-conference",
    "Conference Proceedings": "paper-conference",
    "Thesis": "thesis",
    "Report": "report",
    "Web Page": "webpage",
}
_TAGS = {
    "title": "T",
    "container-title": "J B",
    "volume": "V",
    "issue": "N",
    "page": "P",
    "edition": "7",
    "publisher": "I",
    "publisher-place": "C",
    "abstract": "X",
    "language": "G",
    "DOI": "R",
    "URL": "U",
}


def read(text: str, path: Path) -> Reading:
    reading = Reading(path)
    for record in records(text, _TAG, "0"):
        reading.add(
            "",
            record.start,
            record.variables(_TAGS),
            type=_TYPES.get(record.first("0"), "document"),
            authors=inverted_names(record.each_line("A")),
            editors=inverted_names(record.each_line("E")),
            files=tuple(record.each_line(">")),
            **date_fields(record.first("D")),
        )
    return reading
