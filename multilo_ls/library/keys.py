"""Keys for references that have none, in the style of those that do."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import count, islice, product
from string import ascii_lowercase

from multilo_ls.core.reference import Reference
from multilo_ls.library.words import squeezed, words

_SMALL_WORDS = frozenset(words("a an the of on in at to for and or from with by as is are do der die das le la les el"))
_SAMPLE = 200


@dataclass(frozen=True, slots=True)
class KeyStyle:
    parts: tuple[str, ...] = ("author", "year", "word")
    separator: str = ""
    capital: bool = False

    def key(self, reference: Reference) -> str:
        parts = _parts(reference)
        parts["author"] = parts["author"].capitalize() if self.capital else parts["author"]
        return self.separator.join(filter(None, (parts[part] for part in self.parts)))


_ORDERS = (
    ("author", "year", "word"),
    ("author", "year"),
    ("author", "year", "Word"),
    ("author", "Words", "year"),  # Better BibTeX
    ("author", "word", "year"),  # Zotero, with underscores
    ("author", "yy"),
)
_STYLES = [KeyStyle(*choice) for choice in product(_ORDERS, ("", "_", ":", "-"), (False, True))]


def style_of(references: Iterable[Reference]) -> KeyStyle | None:
    """The style that explains most of the keys. None if it explains none."""
    votes: Counter[KeyStyle] = Counter()
    for reference in islice((one for one in references if one.authors and one.year), _SAMPLE):
        key = re.sub(r"(?<=\d)[a-z]$", "", reference.key)
        alike = [style for style in _STYLES if style.capital == key[:1].isupper() and style.separator in key]
        votes.update(style for style in alike if style.key(reference) == key)
    return votes.most_common(1)[0][0] if votes else None


class TakenKeys:
    """Compared in lower case, since BibTeX takes keys that differ in case alone for one."""

    def __init__(self, references: Iterable[Reference], others: Iterable[str] = ()) -> None:
        self._taken = {key.lower() for one in references for key in (one.key, *one.aliases)} | {
            key.lower() for key in others
        }
        self._letters: defaultdict[str, Iterator[str]] = defaultdict(_letters)

    def claim(self, wanted: str) -> str:
        """The key as it is, or with the first letter that makes it new."""
        key = next(
            wanted + letters for letters in self._letters[wanted] if (wanted + letters).lower() not in self._taken
        )
        self._taken.add(key.lower())
        return key


def _letters() -> Iterator[str]:
    return ("".join(letters) for length in count() for letters in product(ascii_lowercase, repeat=length))


def _parts(reference: Reference) -> dict[str, str]:
    people = reference.authors or reference.editors
    title = [word[:20] for word in words(reference.title[:200]) if word not in _SMALL_WORDS]
    author = squeezed(people[0].family)[:30] if people else title.pop(0) if title else "untitled"
    year, word = str(reference.year or ""), title[0] if title else ""
    return {
        "author": author or "anon",
        "year": year,
        "yy": year[-2:],
        "word": word,
        "Word": word.capitalize(),
        "Words": "".join(word.capitalize() for word in title[:3]),
    }
