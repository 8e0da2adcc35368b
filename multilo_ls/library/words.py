"""Text reduced to what two spellings of one name or title have in common."""

import re
import unicodedata

_WORD = re.compile(r"[^\W_]+")
_ACCENT = re.compile("[\u0300-\u036f]")
_UNDECOMPOSABLE = str.maketrans({"ø": "o", "ł": "l", "ı": "i", "đ": "d", "ð": "d", "æ": "ae", "œ": "oe", "þ": "th"})


def composed(text: str) -> str:
    return unicodedata.normalize("NFC", text)


def folded(text: str) -> str:
    """Without case or accents."""
    if text.isascii():
        return text.lower()
    return _ACCENT.sub("", unicodedata.normalize("NFKD", text)).casefold().translate(_UNDECOMPOSABLE)


def words(text: str) -> list[str]:
    return _WORD.findall(folded(text))


def squeezed(text: str) -> str:
    """Letters and digits alone, so that spacing, hyphens and punctuation make no difference."""
    return "".join(words(text))
