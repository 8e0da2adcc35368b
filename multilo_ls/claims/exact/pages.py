"""Whether a citation's page is the one where the source says it. Pages go by their printed numbers."""

import re
from collections.abc import Sequence

from multilo_ls.claims.patterns import pattern
from multilo_ls.claims.reading import Reading
from multilo_ls.claims.terms import coverage
from multilo_ls.claims.verdict import Mismatch, MismatchKind
from multilo_ls.core.span import Span

_RANGE = r"(\d{1,6})(?:\s*(?:-+|–|—)\s*(\d{1,6})|[\s~]*(ff?)\b)?"
_LOCATOR = pattern(rf"""
    (?:\b(?:pp?\b\.?|pages?|pno|(?-i:S)\.)
    |^[\s,:{{\[]*(?=[\d\s,–-]+(?:ff?\.?)?[}}\]]*$))  # A number that stands alone is a page.
    (?:[\s~]|\\[ ,])*(?P<pages>{_RANGE}(?:,\s*{_RANGE})*)
""")
_CLEARLY_THERE = 0.6
_ABOUT_AS_CLEAR = 0.55


def pages_saying(claim: str, reading: Reading) -> list[str | None]:
    """The printed pages that have the claim in nearly its own words, the best first."""
    overlap = [(coverage(claim, passage.text), passage.label) for passage in reading.ranked(claim, 30)]
    best = max(share for share, _ in overlap)
    ordered = sorted(overlap, key=lambda entry: -entry[0])
    return [label for share, label in ordered if best >= _CLEARLY_THERE and share >= _ABOUT_AS_CLEAR * best]


def wrong_page(key: str, suffix: str, span: Span, labels: Sequence[str | None]) -> Mismatch | None:
    """`suffix`, at `span`, follows the key. `labels` are the pages that would be right."""
    locator = _LOCATOR.search(suffix)
    numbers = [int(label) for label in labels if label and label.isdecimal()]
    if not locator or not numbers or len(numbers) < len(labels):
        return None
    cited = [_pages(*found) for found in re.findall(_RANGE, locator["pages"])]
    if any(number in pages for number in numbers for pages in cited):
        return None
    message = f"{key} has this on page {numbers[0]}, not {locator['pages']}."
    start, right = locator.start("pages"), str(numbers[0])
    if locator[0].startswith("pp"):  # One page takes the place of several.
        start, right = locator.start(), suffix[locator.start() + 1 : start] + right
    return Mismatch(MismatchKind.PAGE, Span(start, locator.end("pages")).shifted(span.start), message, right)


def _pages(first: str, last: str, following: str) -> range:
    if following:
        return range(int(first), int(first) + (2 if following == "f" else 10))
    # "123–7" ends at 127.
    return range(int(first), int(first[: max(len(first) - len(last), 0)] + last) + 1)
