"""Words that claim more than a careful passage grants."""

import re

_DENIED = r"(?<!not )(?<!n't )(?<!n’t )(?<!almost )(?<!nearly )(?<!not be )(?<!not been )(?<!yet to be )(?<!cannot )"
_ABSOLUTE = re.compile(
    rf"{_DENIED}\b(?:prov(?:es?|ed|en|ing)(?= that| beyond| conclusively| to cause)|proves(?! to\b| \w+(?:ul|ive|ult|"
    r"ble)\b)|proof that|always|"
    r"invariably|inevitably|guarantee[sd]|conclusively|definitively|undeniably|irrefutabl[ey]|beyond (?:any |"
    r"all )?doubt|"
    r"without exception|in (?:all|every) (?:cases?|people|populations?|settings?)|everyone|the sole cause)\b",
    re.IGNORECASE,
)
_CAUSAL = re.compile(
    rf"{_DENIED}(?<!may )(?<!can )(?<!might )(?<!could )\b(?:causes(?! of)|caused|cause(?! of)|leads? to|led to)\b",
    re.IGNORECASE,
)
_HEDGE = re.compile(
    r"\b(?:associat\w+|correlat\w+|linked|may|might|could|suggest\w*|small|slight\w*|modest\w*|weak\w*|some|"
    r"sometimes|often|"
    r"preliminary|pilot|tend\w*|likely|possibl\w+|appear\w*|seem\w*|on average|observational|cannot|(?:one|"
    r"single) \w+)\b",
    re.IGNORECASE,
)
_DOUBT = re.compile(
    r"\b(?:may|might|possibly|perhaps|probably|(?:appear|seem)(?:s|ed)? to|(?:is|are) (?:likely|thought) to)\b"
)
_ANY_DOUBT = re.compile(
    r"\b(?:may|might|can|could|would|should|possibl\w+|perhaps|probabl\w+|(?:un)?likely|potential\w*|appear\w*|"
    r"seem\w*|apparently|suggest\w*|thought|believe\w*|tend\w*|sometimes|often|if|whether)\b",
    re.IGNORECASE,
)
_ALL = re.compile(r"\b(?:all|every)\b", re.IGNORECASE)
_ASSOCIATION = re.compile(r"\b(?:associat(?:ed|ions?)|correlat\w+|linked)\b", re.IGNORECASE)
_DISCLAIMS_CAUSE = re.compile(
    r"\b(?:cannot|can't|not|no|unable|preclud\w+)\b[^.]{0,50}\bcaus(?:al\w*|ation|e and effect|es?\b)", re.IGNORECASE
)


def absolute(claim: str, passage: str) -> str | None:
    """The word by which a claim is certain, or universal, where the passage is guarded."""
    word = _ABSOLUTE.search(claim)
    return word[0] if word and _HEDGE.search(passage) and not _ABSOLUTE.search(passage) else None


def causal(claim: str, passage: str) -> str | None:
    """The word by which a claim makes a cause of the passage's association."""
    word = _CAUSAL.search(claim)
    is_association = _ASSOCIATION.search(passage) and not _CAUSAL.search(_DISCLAIMS_CAUSE.sub("", passage))
    return word[0] if word and is_association and not _ASSOCIATION.search(claim) else None


def disclaims_cause(text: str) -> bool:
    return bool(_DISCLAIMS_CAUSE.search(text))


def drops_doubt(before: str, after: str) -> bool:
    """Whether a rewrite states as a fact, or of all, what was only possible or said of some."""
    widened = re.search(r"\b(?:some|many|most|several)\b", before, re.IGNORECASE) and _ALL.search(after)
    return bool((widened and not _ALL.search(before)) or (_DOUBT.search(before) and not _ANY_DOUBT.search(after)))
