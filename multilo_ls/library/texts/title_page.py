"""Reads which work a PDF is from its first page. Metadata is often wrong, and counts only where the page agrees."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import accumulate, groupby

from multilo_ls.library.formats.reading import tidy
from multilo_ls.library.identifiers import DOI, find_doi
from multilo_ls.library.texts.byline import authors_under
from multilo_ls.library.texts.pdf_lines import BROKEN_WORD, Line, Sheet
from multilo_ls.library.words import squeezed

_BANNER = re.compile(
    r"(?:original |research |review )?(?:article|paper|research|report|letter)s?|open access|abstract", re.I
)
_DATA_DOI = re.compile(r"zenodo|figshare|dryad|osf\.io|/dvn/", re.I)
_OWN_LABEL = re.compile(r"©|copyright|\bcite this|\bcitation:|\bto cite|this article|published", re.I)
_SPLIT_DOI = re.compile(rf"(\b10\.(?:\d{{4,9}}(?:/\S*[./{BROKEN_WORD}-]|/)?)?)\n(?=[a-z\d/])")
_YEAR = r"((?:19|20)\d\d)\b"
_DATED = (rf"(?i:published)[^\n]{{0,30}}?\b{_YEAR}", rf"(?:©|(?i:copyright))\s?[^\n]{{0,30}}?\b{_YEAR}")


def title_of(sheet: Sheet, metadata: Mapping[str, str]) -> str:
    runs = [list(run) for _, run in groupby(sheet.lines, key=lambda line: round(line.size))]
    candidates = [run for run in runs if run[0].y < sheet.height * 0.7 and _may_be_title(_text(run))]
    largest = max(candidates, key=lambda run: (round(run[0].size), -run[0].y), default=[])
    printed = _text(largest if len(largest) <= 5 and len(runs) > 1 else largest[:1]).rstrip("*∗†‡ ")
    stated = tidy(metadata.get("Title", ""))
    is_on_page = _may_be_title(stated) and squeezed(stated) in squeezed(_text(sheet.lines[:25]))
    return stated if is_on_page and len(stated.split()) > 3 and squeezed(stated) not in squeezed(printed) else printed


def doi_of(lines: Sequence[Line], running_heads: Sequence[str], metadata: Mapping[str, str]) -> str:
    """The first DOI on a page may be that of a cited paper, or of the data. One inside a sentence is never taken."""
    votes: Counter[str] = Counter()
    places = [
        ("\n".join(running_heads), 2),
        (metadata.get("Subject", ""), 2),
        ("\n".join(one.text for one in lines), 1),
    ]
    for text, weight in places:
        text = _SPLIT_DOI.sub(r"\1", text).replace(BROKEN_WORD, "-")
        for found in DOI.finditer(text):
            before = text[text.rfind("\n", 0, found.start()) + 1 : found.start()]
            is_prose = len(re.findall(r"(?<!\S)(?!doi\b)[a-z]+ ", before)) > 1 or before.count("(") > before.count(")")
            if (weight > 1 or not is_prose or _OWN_LABEL.search(before)) and (doi := find_doi(found[0])):
                votes[doi] += weight * (weight > 1 or not _DATA_DOI.search(doi))
    return next((doi for doi, count in votes.most_common(1) if count), "")


def year_of(text: str, running_heads: Sequence[str]) -> int | None:
    stated = [re.search(pattern, text) for pattern in _DATED] + [
        re.search(rf"(?<![\d./]){_YEAR}", "\n".join(running_heads))
    ]
    return next((int(found[1]) for found in stated if found), None)


def authors_of(sheet: Sheet, title: str, metadata: Mapping[str, str]) -> str:
    """As BibTeX lists them."""
    names = [name.strip() for name in re.split(r"[,;]| and ", tidy(metadata.get("Author", ""))) if name.strip()]
    letters = squeezed(_text(sheet.lines))
    # Many publishers state the first author alone, and a list cut short would be cited wrongly.
    if len(names) < 2 or not all(" " in name and squeezed(name) in letters for name in names):
        above = accumulate(squeezed(line.text) for line in sheet.lines[:25])
        below = next((at for at, text in enumerate(above, 1) if squeezed(title) in text), len(sheet.lines))
        names = authors_under(sheet.lines[below:])
    return " and ".join(names)


def _may_be_title(text: str) -> bool:
    return len(squeezed(text)) > 5 and not _BANNER.fullmatch(text) and not DOI.search(text)


def _text(lines: Sequence[Line]) -> str:
    return " ".join(line.text for line in lines).replace(f"{BROKEN_WORD} ", "-").replace(BROKEN_WORD, "")
