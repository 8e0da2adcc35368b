"""The TeX in a BibTeX field, to plain text and back."""

import re
from functools import cache, lru_cache
from typing import Any

from multilo_ls.library.formats.reading import tidy, without_html

_LETTER = r"(?:\\[ijoOlL](?![A-Za-z])|[^\W\d_])"
_TOKEN = re.compile(
    rf"""(?=[\\{{}}~$`'-])(?:
      (?P<command>\\(?:[`'^"~=.]|[bcdHkrtuv](?![A-Za-z]))\s*(?:\{{\s*{_LETTER}\s*\}}|{_LETTER}))
    | \\(?:url|path|verb)\{{(?P<verbatim>[^{{}}]*)\}}
    | \\(?:href|noopsort|textcolor|[hv]space)\{{[^{{}}]*\}}
    | \\(?P<word>[A-Za-z]+)(?P<space>\s*)(?P<argument>(?=\{{[^}}]))?
    | \\(?P<symbol>.)
    | \$(?P<math>[^\s$](?:[^$]{{0,300}}[^\s$\\])?)\$(?!\d)
    | (?<![^\s(])(?P<about>~)(?=\d)
    | ---? | `` | '' | [{{}}~]
    )""",
    re.X | re.S,
)
_SPELT_TAG = re.compile(r"\{\\textless\}(/?\w{1,6})\{\\textgreater\}")
_LIGATURES = {"---": "—", "--": "–", "``": "“", "''": "”", "~": " "}
_NAMED = {"\\": "textbackslash", "{": "textbraceleft", "}": "textbraceright", "~": "textasciitilde"} | {
    "^": "textasciicircum",
    "<": "textless",
    ">": "textgreater",
    "`": "textasciigrave",
}
_SWITCHES = "em it bf sc rm sf tt sl itshape bfseries scshape upshape relax protect left right xspace small"
_WORDS = {name: character for character, name in _NAMED.items()} | dict.fromkeys(_SWITCHES.split(), "")
_WORDS |= {"textquotesingle": "'", "TeX": "TeX", "LaTeX": "LaTeX", "par": " ", "ldots": "…"}


def from_tex(tex: str) -> str:
    """pylatexenc is asked about one command at a time: it is slow on whole fields, and a bare % would eat the rest."""
    if not ("\\" in tex or "~" in tex or "$" in tex or "--" in tex or "``" in tex or "''" in tex):  # Beats a regex.
        return tidy(without_html(tex).replace("{", "").replace("}", ""))
    return tidy(_TOKEN.sub(_plain, without_html(_SPELT_TAG.sub(r"<\1>", tex))))


def to_tex(text: str) -> str:
    escaped = re.sub(r"[\\{}~^<>`&%$#_]", lambda c: f"\\{_NAMED[c[0]]}{{}}" if c[0] in _NAMED else f"\\{c[0]}", text)
    return re.sub(r"(['-])(?=\1)|(&)(?=\S+;)", r"\g<0>{}", escaped)


def _plain(token: re.Match[str]) -> str:
    if token["command"]:
        return _meaning(token["command"])
    if word := token["word"]:
        if word in _WORDS:
            return _WORDS[word]
        meaning = _meaning(f"\\{word}{{}}")
        if token["argument"] is not None:
            return meaning if len(meaning) == 1 else ""
        # TeX eats the space after a letter such as \ss. A journal's own macro, such as \mnras, is better than nothing.
        is_latin_letter = meaning.isalpha() and meaning < "\u0370"
        return meaning if is_latin_letter else (meaning or word) + token["space"]
    if symbol := token["symbol"]:
        return " " if symbol in "\\,;: " else "" if symbol in "-/!@()" else symbol
    if token["math"]:
        return _TOKEN.sub(_plain, token["math"])
    return token["verbatim"] or token["about"] or _LIGATURES.get(token[0], "")


@lru_cache(maxsize=4096)
def _meaning(command: str) -> str:
    try:
        meaning = str(_converter().latex_to_text(command))
    except Exception:  # Its commands fail in many ways when their arguments are missing.
        return ""
    return "" if "%" in meaning and command != r"\textpercent{}" else meaning.strip()


@cache
def _converter() -> Any:
    from pylatexenc.latex2text import LatexNodes2Text

    return LatexNodes2Text()
