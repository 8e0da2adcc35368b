"""Words that claim more than a careful passage grants."""

from multilo_ls.claims.patterns import pattern

_NOT_DENIED = r"(?<!not )(?<!n['’]t )(?<!almost )(?<!nearly )(?<!not be )(?<!not been )(?<!yet to be )(?<!never )"
_ABSOLUTE = pattern(rf"""
    {_NOT_DENIED}\b(?:
        prov(?:es?|ed|en|ing)(?= that| beyond| to cause)|proof that
        |proves(?! to\b| \w+(?:ul|ive|ult|ble)\b)  # "It proves useful" proves nothing.
        |conclusively|undeniably|irrefutabl[ey]|beyond (?:any |all )?doubt|guarantee[sd]
        |always|invariably|without exception|everyone|in (?:all|every) (?:case|people|population|setting)s?
        |the (?:sole|only) cause
    )\b
""")
_CAUSAL = pattern(rf"""
    {_NOT_DENIED}(?<!may )(?<!can )(?<!might )(?<!could )\b(?:causes?(?! of)|caused|leads? to|led to)\b
""")
_GUARDED = pattern(r"""
    \b(?:associat\w+|correlat\w+|linked|observational|preliminary|pilot|(?:one|single) \w+
    |may|might|could|cannot|suggest\w*|tend\w*|likely|possibl\w+|appear\w*|seem\w*
    |small|slight\w*|modest\w*|weak\w*|some|most|sometimes|often|on average)\b
""")
_ASSOCIATION = pattern(r"\b(?:associat(?:ed|ions?)|correlat\w+|linked)\b")
_DISCLAIMS_CAUSE = pattern(r"""
    \b(?:cannot|can['’]t|not|no|unable|preclud\w+)\b[^.]{0,50}\bcaus(?:al\w*|ation|e and effect|es?\b)
""")
_DOUBT = pattern(r"\b(?:(?-i:may)|might|possibly|perhaps|probably|(?:appear|seem)(?:s|ed)? to|(?:is|are) likely to)\b")
_ANY_DOUBT = pattern(r"""
    \b(?:may|might|can|could|would|should|if|whether|possibl\w+|perhaps|probabl\w+|(?:un)?likely|potential\w*
    |appear\w*|seem\w*|apparently|suggest\w*|thought|believe\w*|tend\w*|sometimes|often)\b
""")
_SOME = pattern(r"\b(?:some|many|most|several)\b")
_ALL = pattern(r"\b(?:all|every)\b")


def absolute(claim: str, passage: str) -> str | None:
    """The word by which a claim is certain, or universal, where the passage is not."""
    word = _ABSOLUTE.search(claim)
    return word[0] if word and not _ABSOLUTE.search(passage) else None


def is_guarded(passage: str) -> bool:
    return bool(_GUARDED.search(passage))


def causal(claim: str, passage: str) -> str | None:
    """The word by which a claim makes a cause of the passage's association."""
    word = _CAUSAL.search(claim)
    is_association = _ASSOCIATION.search(passage) and not _CAUSAL.search(_DISCLAIMS_CAUSE.sub("", passage))
    return word[0] if word and is_association and not _ASSOCIATION.search(claim) else None


def disclaims_cause(text: str) -> bool:
    return bool(_DISCLAIMS_CAUSE.search(text))


def drops_doubt(before: str, after: str) -> bool:
    """Whether a rewrite states as a fact, or of all, what was only possible or said of some."""
    widened = _SOME.search(before) and not _ALL.search(before) and _ALL.search(after) and not _SOME.search(after)
    return bool(widened or (_DOUBT.search(before) and not _ANY_DOUBT.search(after)))
