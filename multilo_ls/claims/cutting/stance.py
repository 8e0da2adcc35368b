"""What the writer does with a source: reports what it says, or only points to it, uses it or differs from it."""

import re

_WORD = re.compile(r"[\u0e00-\u0eff\u3040-\u9fff]|\w+")  # Chinese, Japanese and Thai put no spaces between words.
_REPORTS = (
    r"(?:show(?:s|n|ed|ing)?|found|find(?:s|ings?)?|(?:report|suggest|reveal|confirm|claim)(?:s|ed|ing)?|"
    r"(?:demonstrat|indicat|observ|conclud|argu|not|propos|estimat|stat|discover|prov|establish|highlight)(?:e|es|ed|"
    r"ing)|"
    r"evidence|known|thought|believed|wr[io]tes?)"
)
_FRAME = re.compile(
    rf"^(?:(?!\b(?:not?|never|little|fail\w*|whether)\b).){{0,160}}?\b{_REPORTS},? that,? (?=\S+ \S+ \S)"
)
_REASON = re.compile(r"\b(?:because(?! of)|given that|since(?! \d)) (?=\S+ \S+ \S+ \S)")
_ATTRIBUTION = re.compile(r"^(?:according to|as (?:\w+ ){1,2}(?:by|in)) [^,]{1,60}, ", re.IGNORECASE)
_CONNECTIVE = re.compile(
    r"^(?:(?:however|moreover|furthermore|indeed|thus|therefore|also|finally|in addition|additionally|similarly|"
    r"likewise|notably|importantly|interestingly|for (?:example|instance)|in (?:contrast|fact|particular|turn)|"
    r"on the other hand|conversely|nevertheless|meanwhile|(?:more )?recently|specifically|consequently|first|"
    r"second|in other words|that is|overall|as a result|in sum(?:mary)?|next|last|instead), )+",
    re.IGNORECASE,
)
_POINTER = (
    r"(?:see(?: also)?|cf\.?|compare|contra|pace|unlike|(?:in )?contrast (?:to|with)|contrary to|as opposed to|"
    r"refer(?:red)? to|consult|based on|(?:adapted|modified|reproduced|redrawn) from)"
)
_POINTS_AT_MARKER = re.compile(
    rf"\b{_POINTER}(?:[ ,(\[]|e\.g\.|for (?:example|instance)|refs?\.|the authors|(?-i:[A-Z][\w-]+)|et al\.?|and|"
    r"the|earlier|previous|prior|other|work|stud(?:y|ies)|results|findings|reports?|of|by|in)*$",
    re.IGNORECASE,
)
_OBJECT_OF = re.compile(
    r"\b(?:from|than|with|on|like|as in|(?:similar|close|compared) to|following|after)$", re.IGNORECASE
)
_FURTHER_READING = re.compile(
    r"^\W*(?:see|cf)\b|\b(?:for (?:an? |more |further )(?:\w+ )?(?:review|overview|detail|discussion|survey|"
    r"introduction)s?"
    r".{0,60}\bsee|readers? (?:is|are) referred|refer the (?:\w+ )?reader|(?:described|reviewed|"
    r"discussed) elsewhere)\b|"
    r"\b(?:details?|proofs?|descriptions?|overview|review)\b.{0,60}\b(?:can be found|(?:is|are) (?:given|"
    r"provided)) in\b",
    re.IGNORECASE,
)
_OWN_WORK = re.compile(
    r"\b(?:(?:we|(?-i:I))(?! (?:\w+ )?(?:know|aware|now know|previously|recently|earlier|and others|have (?:\w+ly )?"
    r"(?:shown|reported|demonstrated)))(?= [a-z])(?<!type I)(?<!class I)(?<!phase I)(?<!complex I)(?<![a-z] I)|"
    r"(?:our|my) (?:own |present |current )?(?:results?|findings?|data|stud(?:y|ies)|analys[ie]s|approach|methods?|"
    r"models?|"
    r"experiments?|observations?|work|sample|estimates?|implementation|cohort)|"
    r"(?:this|the present|the current) (?:paper|thesis|dissertation|chapter|section|article)|the (?:present|"
    r"current) study)\b",
    re.IGNORECASE,
)
_EARLIER_WORK = re.compile(
    r"\b(?:in (?:our |an? )?(?:previous|earlier|prior|recent) \w+|previously),? we\b", re.IGNORECASE
)
_HANDS_OVER = re.compile(r"\b(?:stud|report|work|who|authors|al\b|previous|earlier|because|given|since)")
_PROCEDURE = re.compile(
    r"\b(?:w(?:as|ere)|is|are) (?:\w+ly |then |also |first )?(?:performed|conducted|carried out|calculated|computed|"
    r"analy[sz]ed|fitted|fit|run|processed|obtained|downloaded|retrieved|extracted|prepared|implemented|written|built|"
    r"aligned|measured|assessed|estimated|generated|created|plotted|visuali[sz]ed|derived|taken|done)\b"
    r".{0,80}\b(?:using|according to|following|as (?:\w+ )?described|(?:with|in|from|on) (?:the )?(?:(?-i:[A-Z])|ref))|"
    r"\b(?:as (?:previously )?described|w(?:as|ere) used (?:to|for))\b",
    re.IGNORECASE,
)
_TOOL_AT_MARKER = re.compile(
    r"(?:\b(?:packages?|software|toolbox|toolkit|data ?sets?|database|corpus|version [\d.]+|v\d[\d.]*)"
    r"(?: (?-i:\S*[A-Z\ufffc]\S*))?|\b(?:R|Python) (?:package|library) \S+|\b(?:using|with|in|via|"
    r"uses) \ufffc)[ (\[]*$",
    re.IGNORECASE,
)
_GOES_ON = re.compile(
    r"(?:(?:In \w+|\w+), )?(?:They|Their|He|She|His|Her|The(?:se)? (?:same )?authors?|Th(?:at|e same|e) study)\b",
    re.IGNORECASE,
)


def content(text: str) -> str:
    """What is asserted, without "However," or "Lee found that"."""
    if (reason := _REASON.search(text)) and _OWN_WORK.search(text, endpos=reason.start()):
        text = text[reason.end() :]
    for opener in (_CONNECTIVE, _ATTRIBUTION, _FRAME, _CONNECTIVE):
        text = opener.sub("", text, count=1)
    return text


def is_claim(text: str, before_marker: str, narrative: bool) -> bool:
    """Whether these words say something for which the source answers."""
    asserted = content(text)
    return not (
        len(_WORD.findall(asserted)) < 3
        or points_at_marker(before_marker)
        or (narrative and _OBJECT_OF.search(before_marker[-20:]))
        or _TOOL_AT_MARKER.search(before_marker[-80:])
        or _FURTHER_READING.search(text)
        or _PROCEDURE.search(asserted)
        or _is_own_work(text, asserted)
    )


def _is_own_work(text: str, asserted: str) -> bool:
    """X is the source's in "We agree with studies showing that X", and the writer's in "We found that X"."""
    if not (own := _OWN_WORK.search(text)) or _EARLIER_WORK.search(text):
        return False
    return bool(_OWN_WORK.search(asserted)) or not _HANDS_OVER.search(text[own.end() : len(text) - len(asserted)])


def points_at_marker(before_marker: str) -> bool:
    """Whether these words end in "see", "unlike" or the like."""
    return bool(_POINTS_AT_MARKER.search(before_marker[-80:]))


def only_points(prefix: str) -> bool:
    """Whether the words before a key, such as "but see", take it out of the claim."""
    return bool(re.search(rf"\b{_POINTER}(?!\w)", prefix, re.IGNORECASE))


def continues_report(sentence: str) -> bool:
    return bool(_GOES_ON.match(sentence)) and not _OWN_WORK.search(sentence)
