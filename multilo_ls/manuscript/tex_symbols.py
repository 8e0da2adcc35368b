"""Enough of TeX's symbols for a sentence to read right, in text and in short formulas."""

import re
import unicodedata

from multilo_ls.manuscript.block import OPAQUE

_ACCENTS = dict(zip("`'^~=u.\"rHvdck", "\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0323\u0327\u0328", strict=True))  # fmt: skip  # noqa: E501

_GREEK = re.findall(
    r"\w+",
    "alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi omicron pi rho varsigma sigma tau "
    "upsilon phi chi psi omega",
)
SYMBOLS = (
    {name: chr(ord("α") + place) for place, name in enumerate(_GREEK)}
    | {name.title(): chr(ord("α") + place).upper() for place, name in enumerate(_GREEK)}
    | {escaped: escaped for escaped in "%&$#_{}"}
    | dict.fromkeys([" ", "\n", ",", ";", ":", "quad", "qquad"], " ")
    | dict.fromkeys(["-", "/", "!", "@", "xspace", "noindent", "protect", "relax", "mathrm", "text", "rm"], "")
    | {"ss": "ß", "o": "ø", "O": "Ø", "l": "ł", "L": "Ł", "aa": "å", "AA": "Å", "ae": "æ", "oe": "œ", "i": "ı"}
    | {"le": "≤", "leq": "≤", "ge": "≥", "geq": "≥", "pm": "±", "times": "×", "approx": "≈", "sim": "~"}
    | {"percent": "%", "textpercent": "%", "degree": "°", "textdegree": "°", "textmu": "µ", "dots": "…", "ldots": "…"}
    | {"textendash": "–", "textemdash": "—", "LaTeX": "LaTeX", "TeX": "TeX", "etal": "et al."}
)

_COMMAND = re.compile(r"\\([A-Za-z]+|.)", re.DOTALL)
_READABLE = re.compile(r"(?:[^\W_]|[\s.,%<>=+−±×≤≥≈~°/-]){1,40}")


def accented(letter: str, accent: str) -> str:
    return unicodedata.normalize("NFC", letter + _ACCENTS[accent])


def readable_math(formula: str) -> str:
    r"""`p < 0.05` and `12\%` are part of a claim; a real formula is not."""
    text = _COMMAND.sub(lambda command: SYMBOLS.get(command[1], "\\"), formula.replace("^\\circ", "°"))
    text = text.replace("{", "").replace("}", "")
    return text if _READABLE.fullmatch(text) else OPAQUE
