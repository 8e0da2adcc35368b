"""Faults made by rule from a sound claim, of the kinds that the labelled sets have few of."""

import re
from random import Random

_OPPOSITES = re.findall(
    r"(\w+)/(\w+)",
    """increases/decreases increased/decreased increase/decrease increasing/decreasing higher/lower more/less
    improves/worsens improved/worsened promotes/inhibits promoted/inhibited promote/inhibit enhances/impairs
    enhanced/reduced raises/reduces elevate/reduce positively/negatively positive/negative greater/smaller
    longer/shorter better/worse activates/suppresses effective/ineffective common/rare high/low induces/prevents
    protective/harmful faster/slower essential/dispensable required/unnecessary upregulated/downregulated""",
)
_OPPOSITE = {one: other for pair in _OPPOSITES for one, other in (pair, pair[::-1])}
_OVERSTATEMENTS = [
    (
        r"\b(?:is|was|are|were) (?:\w+ly )?(?:associated|correlated|linked|related) (?:with|to)\b",
        ["always causes", "is the cause of", "is proven to cause", "inevitably leads to", "causes"],
    ),
    (r"\b(?:may|might|could|can)\b", ["will always", "is proven to", "is guaranteed to", "will certainly"]),
    (r"\b(?:some|several|many|most)\b", ["all"]),
    (r"\b(?:often|frequently|sometimes|commonly|usually)\b", ["always", "invariably"]),
    (
        r"\.$",
        [" in every case.", " in all people, without exception.", " in every population.", ", and nothing else does."],
    ),
]


def reversed_(claim: str, random: Random) -> str | None:
    words = [word for word in re.finditer(r"\w+", claim) if word[0] in _OPPOSITE]
    if words:
        word = random.choice(words)
        return claim[: word.start()] + _OPPOSITE[word[0]] + claim[word.end() :]
    if " not " in claim:
        return claim.replace(" not ", " ", 1)
    negated, count = re.subn(r"\b(is|are|was|were)\b", r"\1 not", claim, count=1)
    return negated if count else None


def overstated(claim: str, random: Random) -> str | None:
    for pattern, replacements in _OVERSTATEMENTS:
        if re.search(pattern, claim):
            return re.sub(pattern, random.choice(replacements), claim, count=1)
    return None
