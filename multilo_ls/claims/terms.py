"""The words of a text that say what it is about."""

import re
from functools import lru_cache

import tantivy

FUNCTION_WORDS = frozenset(
    re.findall(
        r"\w+",
        """a about above after again against all also although among an and another any are as at be because been
        before being between both but by can could did do does during each either for from further had has have
        having he her here his how however i if in into is it its itself may might more most much must no nor not of
        on once only onto or other our out over own per same several she should since so some such than that the
        their them then there therefore these they this those through thus to too under until up upon us very via
        was we well were what when where whereas whether which while who whom whose why will with within without
        would yet""",
    )
)
_OF_ANY_PAPER = re.findall(
    r"\w+",
    """al et eg ie study studies shown show shows showed found find finds report reports reported recent recently
    previous previously demonstrate demonstrated suggest suggests suggested including include includes example known
    many various use used using authors indeed moreover furthermore additionally""",
)
_ANALYZER = (
    tantivy.TextAnalyzerBuilder(tantivy.Tokenizer.simple())
    .filter(tantivy.Filter.lowercase())
    .filter(tantivy.Filter.custom_stopword([*FUNCTION_WORDS, *_OF_ANY_PAPER]))
    .filter(tantivy.Filter.ascii_fold())
    .filter(tantivy.Filter.stemmer("english"))
    .build()
)
# "IL-6", "IL 6" and "IL6" are one name.
_NAME_AND_NUMBER = re.compile(r"(?<=[^\W\d_])(?=\d)")
# Cutting stems short joins what the stemmer leaves apart: "autophagy" and "autophagic".
_STEM_LENGTH = 7


@lru_cache(maxsize=4096)
def terms(text: str) -> tuple[str, ...]:
    spaced = _NAME_AND_NUMBER.sub(" ", text.encode(errors="replace").decode())
    return tuple(stem[:_STEM_LENGTH] for stem in _ANALYZER.analyze(spaced))


def coverage(claim: str, text: str) -> float:
    """The share of the claim's terms that the text has."""
    wanted = set(terms(claim))
    return len(wanted.intersection(terms(text))) / len(wanted) if wanted else 0.0
