"""A model types straight quotes, hyphens and plain spaces. Its new words should look like the file's."""

import re
from collections.abc import Callable

from multilo_ls.editing.matching import Match

_FLAT = str.maketrans("“”„‘’‚‐‑–—\u00a0\u202f\u2009", "\"\"\"'''----   ")
_MARKUP = re.compile(r"[`$<=]")
"""Near these a straight quote may be code."""
_NEARBY = 1_000


def flattened(text: str) -> str:
    return text.translate(_FLAT)


def respelling(text: str, old: str, match: Match) -> Callable[[str], str]:
    """A function that spells new text as the file does, judging by how `old` differs from what it matched."""
    pieces = [(quoted.of(old), place.of(text)) for quoted, place in match.pieces()]
    # A range or a "Table~1" that only moved keeps its spelling.
    phrases = {
        before[0] + quoted + after[0]: before[1] + real + after[1]
        for before, (quoted, real), after in zip(pieces, pieces[1:], pieces[2:], strict=False)
        if quoted != real and not set(real) & set(" \t\r\n")
    }
    nearby = text[max(match.span.start - _NEARBY, 0) : match.span.end + _NEARBY]
    doubles = [real for quoted, real in pieces if quoted == '"' != real]
    if len(doubles) < 2:
        doubles = ["“", "”"] if "“" in nearby and "”" in nearby and '"' not in nearby else []
    curly_apostrophes = bool(re.search(r"\w’\w", nearby)) and not re.search(r"\w'\w", nearby)
    in_code = bool(_MARKUP.search(old))

    def respell(new: str) -> str:
        for plain, real in phrases.items():
            if plain in new:
                new = real.join(re.split(rf"(?<!\w){re.escape(plain)}(?!\w)", new))
        if in_code or _MARKUP.search(new):
            return new
        if curly_apostrophes:
            new = re.sub(r"(?<=\w)'(?=\w)", "’", new)
        if doubles:
            new = re.sub(r'(?<!\w)"(?=\w)([^"]*)"', lambda pair: doubles[0] + pair[1] + doubles[1], new)
        return new

    return respell
