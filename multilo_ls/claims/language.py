"""The judge was trained on English, and knows it only by its small words."""

import re
import unicodedata

import tantivy

from multilo_ls.claims.terms import FUNCTION_WORDS

_OTHERS = [
    tantivy.TextAnalyzerBuilder(tantivy.Tokenizer.whitespace()).filter(tantivy.Filter.stopword(language)).build()
    for language in (
        "danish",
        "dutch",
        "finnish",
        "french",
        "german",
        "hungarian",
        "italian",
        "norwegian",
        "portuguese",
        "spanish",
        "swedish",
    )
]
_ALSO_IN_ENGLISH_PAPERS = {"et", "al", "men", "man", "care", "door", "son", "era", "war", "sin", "ante", "come", "van"}
_WORDS_WITH_NO_SMALL_ONE = 14


def is_english(text: str) -> bool:
    other_script = sum("LATIN" not in unicodedata.name(letter, "") for letter in re.findall(r"[^\W\d\0-\x7f]", text))
    if other_script > sum(map(str.isalpha, text)) / 4:
        return False
    # A capital inside a sentence marks a name or an abbreviation, which belongs to no language.
    words = [
        word for word in re.findall(r"(?<![\w-])[^\W\d_]+(?![\w-])", text[:1].lower() + text[1:]) if word.islower()
    ]
    english = sum(word in FUNCTION_WORDS for word in words)
    rest = [
        word for word in words if word not in FUNCTION_WORDS and word not in _ALSO_IN_ENGLISH_PAPERS and len(word) > 1
    ]
    foreign = len(rest) - min(len(analyzer.analyze(" ".join(rest))) for analyzer in _OTHERS)
    accented = sum(not word.isascii() for word in rest)
    if not english and (len(words) >= _WORDS_WITH_NO_SMALL_ONE or foreign + accented >= 2):
        return False
    return foreign + accented / 2 <= max(english, 1)
