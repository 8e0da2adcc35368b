"""The words that lead up to an assertion and are no part of it."""

from multilo_ls.claims.patterns import pattern

_CONNECTIVE = pattern(r"""
    ^(?:(?:however|moreover|furthermore|indeed|thus|therefore|also|finally|additionally|similarly|likewise|instead
    |notably|importantly|interestingly|conversely|nevertheless|meanwhile|specifically|consequently|overall
    |first|second|next|last|(?:more )?recently|for (?:example|instance)|on the other hand|that is|as a result
    |in (?:addition|contrast|fact|particular|turn|other words|sum|summary)), )+
""")
_ATTRIBUTION = pattern(r"^(?:according to|as (?:\w+ ){1,2}(?:by|in)) [^,]{1,60},\s")
_REPORT = pattern(r"""
    ^(?:(?!\b(?:not?|never|little|fail\w*|whether)\b).){0,160}?  # "No trial has shown that" is the assertion.
    \b(?:
        (?:show|report|suggest|reveal|confirm|claim|establish|highlight|find)(?:s|es|n|ed|ings?)?
        |(?:demonstrat|indicat|observ|conclud|argu|not|propos|estimat|stat|prov|writ)(?:e|es|ed|ing)
        |found|wrote|discovered|evidence|known|thought|believed
    ),? that,? (?=\S+ \S+ \S)
""")


def content(text: str) -> str:
    """What is asserted, without "However," or "Lee found that"."""
    for opener in (_CONNECTIVE, _ATTRIBUTION, _REPORT, _CONNECTIVE):
        text = opener.sub("", text, count=1)
    return text
