"""The quantities that a sentence states, however they are spelled."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from enum import Enum, auto

from multilo_ls.claims.exact import units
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
_DIGITS = (
    r"(?:\d{1,3}(?:(?:,\d{3})+|(?:[ \u00a0\u2000-\u200a\u202f]\d{3})+)(?!\d)|\d{1,15})(?:[.·]\d{1,15})?|\.\d{1,15}"
)
_QUANTITY = re.compile(
    r"(?<![\w.·/^×])(?<!× )(?<![^\W\d][-‐–])(?<![^\W\d]- )(?:"
    rf"(?P<part>{_WORD}|\d{{1,3}}) (?:in|out of) (?:every )?(?P<whole>{_WORD}|\d{{1,2}}|100)\b(?![,.]?\d|%| million)"
    rf"|(?:(?P<parts>{_WORD}|[Aa])[- ]|(?=[Hh]alf (?:of|the|"
    rf"all)\b))(?P<fraction>(?i:{_any_of(units.DENOMINATORS)}))s?\b(?<![Aa] third)"
    rf"|(?P<third>[Aa] third)(?= of)|(?P<ratio>{_any_of(units.RATIOS)})\b"
    rf"|(?P<number>(?P<digits>{_DIGITS})|(?P<word>{_WORD}))(?:\s(?P<multiplier>{_any_of(units.MULTIPLIERS)}))?"
    rf"(?:\s*-?\s?(?P<unit>{_any_of(units.UNITS)})s?(?<!\d0s)(?<!ones)(?<!tens)(?!(?<=×) ?\d))?(?:(?<=[%°×])|"
    r"(?![\w·′]| ?× ?\d|\.\d))"
    r")"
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
_POINTS_ELSEWHERE = re.compile(
    r"(?:\b(?:fig(?:ure)?s?|tables?|sections?|chapters?|eq(?:uation)?s?|refs?|pp?|pages?|appendix|version)\.?|"
    r"\bal\.?,? ?\(?|\[[\d\s,–-]*|[a-z)\]][.,][\d,–-]*(?<! ))\s*$(?<![a-z)\]][.,] )|\b(?:figs?|eqs?|refs?|pp?|"
    r"al)\.,? \(?$",
    re.IGNORECASE,
)
_RANGE = re.compile(r"\s*(?:[-–—±]|to|and|or|vs\.?|versus)\s*")


def quantities(text: str) -> list[Quantity]:
    found = [quantity for match in _QUANTITY.finditer(text) if (quantity := _read(match))]
    for index in reversed(range(len(found) - 1)):
        one, following = found[index : index + 2]
        # In "10 to 20 mg" the unit serves both ends.
        if (
            one.dimension == COUNT
            and following.dimension != YEAR
            and _RANGE.fullmatch(text, one.span.end, following.span.start)
        ):
            scale = following.step if following.step >= 1e5 and one.value < 1e3 else 1
            scale = min((size for size in units.MULTIPLIERS.values() if size >= scale), default=1) if scale > 1 else 1
            found[index] = replace(
                one, value=one.value * scale, step=one.step * scale, dimension=following.dimension, size=following.size
            )
    return found


def _read(match: re.Match[str]) -> Quantity | None:
    span = Span(*match.span())
    before, after = match.string[max(0, span.start - 24) : span.start], match.string[span.end : span.end + 16]
    hedged = _HEDGE.search(before)
    hedge = Hedge[hedged.lastgroup] if hedged and hedged.lastgroup else None
    if match["ratio"]:
        return Quantity(span, span, units.RATIOS[match["ratio"]], 1, units.RATIO, 1, hedge or Hedge.ABOUT, True)
    if not match["number"]:
        return Quantity(span, span, 100 * _share(match), 1, units.PERCENT, 1, hedge or Hedge.ABOUT, True)
    is_enumeration = (
        before.endswith("(") and re.match(r"[\d,–\s-]*\)", after) and not match["unit"] and match[0].isdigit()
    )
    is_pronoun = match["number"].lower() == "one" and not (match["unit"] or match["multiplier"])
    if (
        is_enumeration
        or is_pronoun
        or _POINTS_ELSEWHERE.search(before)
        or re.match(r"\W*(?:CI|confidence|credible)", after)
    ):
        return None
    scale = units.MULTIPLIERS.get(match["multiplier"], 1)
    digits = re.sub(r"[,\s]", "", match["digits"] or "").replace("·", ".")
    value = float(digits) if digits else _whole_number(match["word"])
    unit = " ".join((match["unit"] or "").split())
    is_year = re.fullmatch(r"(?:1[5-9]|20)\d\d", match[0]) and not re.match(
        r" (?!was|has|is|as)[a-z]+s\b| people| (?:wo)?men| children", after
    )
    dimension, size = units.UNITS.get(unit, (YEAR if is_year else COUNT, 1))
    number = Span(span.start, match.end("multiplier" if match["multiplier"] else "number"))
    return Quantity(
        number, span, value * scale, scale / 10 ** len(digits.partition(".")[2]), dimension, size, hedge, not digits
    )


def _share(match: re.Match[str]) -> float:
    if match["part"]:
        return _whole_number(match["part"]) / (_whole_number(match["whole"]) or 1)
    return (_whole_number(match["parts"] or "") or 1) / units.DENOMINATORS[(match["fraction"] or "third").lower()]


def _whole_number(text: str) -> int:
    if text.isdigit():
        return int(text)
    return sum((units.SMALL_NUMBERS | units.TENS).get(word, 0) for word in re.split("[- ]", text.lower()))
