"""Numbers in prose, spelled one way so that "1,000" and "1000", or "5 %" and "5 percent", are the same."""

import re
import unicodedata
from collections.abc import Iterator

from multilo_ls.core.span import Span
from multilo_ls.manuscript.block import HIDDEN

_SMALL = "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen"
_TEENS = "sixteen seventeen eighteen nineteen twenty"
_TENS = "thirty forty fifty sixty seventy eighty ninety hundred"
_WORDS = {word: str(value) for value, word in enumerate(f"{_SMALL} {_TEENS}".split())} | {
    word: str(10 * tens) for tens, word in enumerate(_TENS.split(), 3)
}
_ROMAN = {numeral: str(value) for value, numeral in enumerate(["II", "III", "IV", "V", "VI", "VII", "VIII", "IX"], 2)}
_MONTH = "January|February|March|April|June|July|August|September|October|November|December"
_MEASURE = r"(?<=\d[ \n-])(?:second|minute|hour|day|week|month|year|decade|(?:milli|centi|kilo|micro)?(?:met|lit|gram))"
_GAP = rf"[\s{HIDDEN}]{{0,4}}"
_UNIT = (
    r"%|‰|per ?cent|°[CF]?|thousand|million|billion"
    r"|[kcmµμn]?m|[kmµμn]?g|[mµμn]?s|[mµμ]?[lL]|[kMG]?Hz|[kMGT]B|[mµμn]M|[kMG]?(?:W|eV|Pa)|min|h|dB|K"
)
_THIN_SPACES = "\u00a0\u2009\u202f"
_LETTER = r"[^\W\u0e00-\u0e7f\u3040-\u9fff\uac00-\ud7af]"
"""Not of a script such as Chinese, where a number stands right against its neighbours."""
_SYMBOL = rf"[¼-¾⅐-⅞€£¥₹±×]|(?<=[a-zA-Z])/(?:{_UNIT})(?!{_LETTER})"
"""What qualifies a number, and may be put in words: a fraction, a currency, the "/kg" of "mg/kg"."""
_NUMBER = re.compile(
    rf"(?:(?P<bound>[<>≤≥]=?){_GAP})?"
    rf"(?P<sign>(?<![\w)%{HIDDEN}–-])[-−–])?"
    rf"(?P<digits>(?:(?<!{_LETTER})(?:\d{{1,3}}(?:[{_THIN_SPACES}]\d{{3}}\b)+|\d+)|(?<![\w.)])\.\d+)"
    r"(?:[.,]\d+)*(?:[eE][-+−]?\d+)?[⁻⁰¹²³⁴⁵⁶⁷⁸⁹]*)"
    rf"(?:{_GAP}(?P<unit>{_UNIT})(?!{_LETTER}|['’]))?"
    rf"|\b(?P<word>(?i:{'|'.join(_WORDS)}))\b"
    rf"|(?P<measure>{_MEASURE})(?:re|er)?s?\b|\b(?:{_MONTH}|May(?= \d)|(?<=\d )May|I[IVX]I?|VI{{1,3}})\b"
    rf"|(?P<name>(?<!{_LETTER})(?:(?!\d){_LETTER})+-?[\d₀-₉²³]{_LETTER}*|{_SYMBOL})"
)
_THOUSANDS = re.compile(r"[1-9]\d{0,2}(?:,\d{3})+(?:\.\d+)?")
_SAME = {"percent": "%", "per cent": "%", "<=": "≤", ">=": "≥"}


def numbers(prose: str) -> Iterator[tuple[Span, str, bool]]:
    """Each with its spelling, and whether it is in figures rather than a word ("three") or part of a name ("H1")."""
    for found in _NUMBER.finditer(prose):
        span = Span(*found.span())
        if not (digits := found["digits"]):
            spelling = unicodedata.normalize("NFKC", found["measure"] or found[0])
            yield span, _ROMAN.get(spelling) or _WORDS.get(spelling.lower(), spelling), False
            continue
        digits = "".join(digits.split())
        digits = digits.replace(",", "" if _THOUSANDS.fullmatch(digits) else ".")
        bound, unit = (_SAME.get(part, part) for part in (found["bound"] or "", found["unit"] or ""))
        yield span, f"{bound}{'-' * bool(found['sign'])}{'0' * digits.startswith('.')}{digits}{unit}", True
