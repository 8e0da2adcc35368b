"""The quantities that a sentence states, however they are spelled."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import lru_cache

from multilo_ls.claims.exact import units
from multilo_ls.claims.patterns import joined, pattern
from multilo_ls.core.span import Span

YEAR, COUNT = "year", "count"


class Hedge(Enum):
    ABOUT = auto()
    OVER = auto()
    UNDER = auto()


@dataclass(frozen=True, slots=True)
class Quantity:
    number: Span
    span: Span
    """With the unit."""
    value: float
    """As written, before the unit's size is applied."""
    step: float
    """What its last digit is worth."""
    dimension: str
    size: float = 1
    hedge: Hedge | None = None
    in_words: bool = False
    in_range: bool = False

    @property
    def grain(self) -> float:
        """What its last digit other than zero is worth."""
        digits = str(round(self.value / self.step))
        return float(self.step * 10 ** (len(digits) - len(digits.rstrip("0"))))

    @property
    def amount(self) -> float:
        return self.value * self.size


def _any_of(words: Iterable[str]) -> str:
    return "|".join(re.escape(word).replace(r"\ ", r"\s") for word in sorted(words, key=len, reverse=True))


_SMALL = _any_of(units.SMALL_NUMBERS)
_WORD = rf"(?i:(?:{_any_of(units.TENS)})(?:[- ](?:{_SMALL}))?|{_SMALL})"
_DIGITS = joined(r"""
    (?:\d{1,3}(?:(?:,\d{3})+|(?:[ \u00a0\u2000-\u200a\u202f]\d{3})+)(?!\d)|\d{1,15})(?:[.·]\d{1,15})?|\.\d{1,15}
""")
_QUANTITY = re.compile(
    joined(rf"""
    (?<![\w.·/^×])(?<!× )(?<![^\W\d][-‐–])(?<![^\W\d]- )  # Not the end of a name, as in COVID-19.
    (?:
        (?P<part>{_WORD}|\d\d?) (?:in|out of) (?:every )?(?P<whole>{_WORD}|\d\d?|100)\b(?![,.]?\d|%| million)
        |(?P<parts>{_WORD}|[Aa](?! third(?! of)))[- ](?P<fraction>{_any_of(units.DENOMINATORS)})s?\b
        |[Hh]alf(?= (?:of|the|all)\b)
        |(?P<ratio>{_any_of(units.RATIOS)})\b
        |(?P<number>(?:(?P<digits>{_DIGITS})|(?P<word>{_WORD}))(?:\s(?P<multiplier>{_any_of(units.MULTIPLIERS)}))?)
        (?! ?× ?\d)  # Extracted text loses the exponent of "2 × 10⁵".
        (?:\s*-?\s?(?P<unit>{_any_of(units.UNITS)})s?(?<!\d0s)(?<!ones)(?<!tens))?
        (?:(?<=[%°×])|(?![\w·′]|[.,]\d\d\d|\.\d))
    )
    """)
)
_HEDGES = {
    Hedge.ABOUT: r"about|around|approximately|approx\.|roughly|nearly|almost|some|estimated|close to|circa|ca\.|[~∼≈]",
    Hedge.OVER: r"over|above|(?:more|greater|higher|older|longer) than|at least|exceed\w*|upwards of|[>≥]",
    Hedge.UNDER: r"under|below|(?:less|fewer|lower|younger) than|at most|up to|within|as (?:much|many|high) as|[<≤]",
}
_HEDGE = re.compile(
    rf"(?<![a-z])(?:{'|'.join(f'(?P<{hedge.name}>{words})' for hedge, words in _HEDGES.items())})\s*[$€£]?$",
    re.IGNORECASE,
)
_BEFORE_A_LABEL = pattern(r"""
    \b(?:(?:figure|table|section|chapter|equation|page|version)s?|appendix|(?:fig|eq|ref)s?\.?|pp?\.|al\.,?)[\s(]*$
    |\[[\d\s,–-]*$|[a-z)\]][.,][\d,–-]*$|[a-z]{4}\d[\d,–-]*$  # The source's own citations, in brackets or once raised.
""")
_AFTER_A_LEVEL = pattern(r"\s*(?:CI|confidence|credible)\b")
_COUNTED = re.compile(r" (?!was|has|is|as)[a-z]+s\b| people| (?:wo)?men| children")
_FROM_TO = re.compile(r"\s*(?:[-–—]|to)\s*")
_RANGE = re.compile(r"\s*(?:[-–—±]|to|and|or|vs\.?|versus)\s*")


@lru_cache(maxsize=1024)
def quantities(text: str) -> tuple[Quantity, ...]:
    found = [_read(match) for match in _QUANTITY.finditer(text) if not _is_label(match)]
    for index in reversed(range(len(found) - 1)):
        one, following = found[index : index + 2]
        is_bare = one.dimension == COUNT and following.dimension != YEAR
        if is_bare and _RANGE.fullmatch(text, one.span.end, following.span.start):
            # In "10 to 20 mg" and "2 or 3 million" the last word serves both ends.
            scale = units.MULTIPLIERS.get(following.number.of(text).split()[-1], 1) if one.value < 1000 else 1
            found[index] = replace(
                one, value=one.value * scale, step=one.step * scale, dimension=following.dimension, size=following.size
            )
        if _FROM_TO.fullmatch(text, one.span.end, following.span.start):
            found[index : index + 2] = (replace(end, in_range=True) for end in found[index : index + 2])
    return tuple(found)


def _is_label(match: re.Match[str]) -> bool:
    """A number that measures nothing: "Figure 2", "(3)", "one of them"."""
    before, after = _around(match)
    is_listed = before.endswith("(") and match[0].isdigit() and re.match(r"[\d,–\s-]*\)", after)
    return bool(is_listed or match[0].lower() == "one" or _BEFORE_A_LABEL.search(before))


def _around(match: re.Match[str]) -> tuple[str, str]:
    return match.string[max(0, match.start() - 24) : match.start()], match.string[match.end() : match.end() + 16]


def _read(match: re.Match[str]) -> Quantity:
    span, (before, after) = Span(*match.span()), _around(match)
    hedged = _HEDGE.search(before)
    hedge = Hedge[hedged.lastgroup] if hedged and hedged.lastgroup else None
    if not match["number"]:
        ratio = units.RATIOS.get(match["ratio"])
        dimension = units.RATIO if ratio else units.PERCENT
        return Quantity(span, span, ratio or 100 * _share(match), 1, dimension, 1, hedge or Hedge.ABOUT, in_words=True)
    scale = units.MULTIPLIERS.get(match["multiplier"], 1)
    digits = re.sub(r"[,\s]", "", match["digits"] or "").replace("·", ".")
    value = scale * (float(digits) if digits else _whole_number(match["word"]))
    step = scale / 10 ** len(digits.partition(".")[2])
    is_year = re.fullmatch(r"(?:1[5-9]|20)\d\d", match[0]) and not _COUNTED.match(after)
    dimension, size = units.UNITS.get(" ".join((match["unit"] or "").split()), (YEAR if is_year else COUNT, 1))
    if _AFTER_A_LEVEL.match(after) and match["unit"]:
        dimension = "confidence"  # The 95 of "95% CI" is no rival to a share.
    return Quantity(Span(*match.span("number")), span, value, step, dimension, size, hedge, in_words=not digits)


def _share(match: re.Match[str]) -> float:
    if match["part"]:
        return _whole_number(match["part"]) / (_whole_number(match["whole"]) or 1)
    return (_whole_number(match["parts"] or "") or 1) / units.DENOMINATORS[match["fraction"] or "half"]


def _whole_number(text: str) -> int:
    if text.isdigit():
        return int(text)
    return sum((units.SMALL_NUMBERS | units.TENS).get(word, 0) for word in re.split("[- ]", text.lower()))
