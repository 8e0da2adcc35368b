"""What the writer does with a source: reports what it says, or only points to it, uses it or differs from it."""

import re

from multilo_ls.claims.cutting.openers import content
from multilo_ls.claims.patterns import joined, pattern

_WORD = re.compile(r"[\u0e00-\u0eff\u3040-\u9fff]|\w+")  # Chinese, Japanese and Thai put no spaces between words.
_NAME = r"(?-i:[A-Z])[\w.+-]*+"
_POINTER = joined(r"""
    \b(?:see(?: also)?|cf\.?|compare|refer(?:red)? to|consult
    |contra|unlike|contrast(?:s|ing)? (?:to|with)|contrary to|as opposed to|(?:inconsistent|at odds) with
    |based on|(?:adapted|modified|reproduced|redrawn) from)(?!\w)
""")
_POINTS_AT_MARKER = pattern(rf"""
    {_POINTER}(?:[ ,(\[]|{_NAME}|e\.g\.|refs?\.|et al\.?
    |(?:the|and|of|by|in|for|example|instance|earlier|previous|prior|other|work|stud(?:y|ies)|results|findings)\b)*+$
""")
_OBJECT_OF = pattern(r"\b(?:from|than|with|on|like|as in|(?:similar|close|compared) to|following|after)$")
_TOOL_AT_MARKER = pattern(rf"""
    (?:(?<!^)\b{_NAME} (?:package|library|software|toolbox|toolkit|data ?set|database|corpus)
    |\b(?:package|software|toolbox) (?:{_NAME}|\ufffc)|\b(?:R|Python) (?:package|library) \S+
    |\b(?:version |v)\d[\d.]*|\b(?:using|via|uses) \ufffc)[ (\[]*$
""")
_FURTHER_READING = pattern(r"""
    ^\W*(?:see|cf)\b
    |\bfor (?:an?|more|further) (?:\w+ )?(?:review|overview|detail|discussion|survey|introduction)s?\b.{0,60}\bsee\b
    |\b(?:readers? (?:is|are) referred|refer the (?:\w+ )?reader|(?:described|reviewed|discussed) elsewhere)\b
    |\b(?:detail|proof|description|overview|review)s?\b.{0,60}\b(?:can be found|(?:is|are) (?:given|provided)) in\b
""")
_OWN_WORK = pattern(r"""
    (?:\bwe|(?:^|, )(?-i:I)) (?!previously|recently|need\b)(?:\w+ly |also |then |first |now |here |further |have )?
    (?:[a-z]+ed|did|do not|found|took|ran|made|chose|built|drew|saw|set|fit|kept|were|will|shall|could not|cannot
    |use|follow|adopt|apply|employ|propose|present|show|find|report|argue|assume|define|extend|build|compute|estimate
    |compare|test|train|evaluate|measure|analy[sz]e|consider|focus|introduce|describe|identify|observe|rely|refer)\b
    |\b(?:our|my) (?:own |present |current )?
    (?:(?:result|finding|approach|method|model|experiment|observation|sample|estimate|participant)s?
    |data|stud(?:y|ies)|analys[ie]s|work|implementation|cohort|survey)\b
    |\b(?:this|the present|the current) (?:paper|thesis|dissertation|chapter|section|article)\b
    |\bthe (?:present|current) stud(?:y|ies)\b
""")
_EARLIER_WORK = pattern(r"""
    \b(?:(?:in (?:our |an? )?(?:previous|earlier|prior|recent) \w+|previously),? we|we have (?:previously|recently))\b
""")
_HANDS_OVER = pattern(r"\b(?:stud|report|work|who|which|authors|al\b|previous|earlier)")
_REASON = pattern(r"\b(?:because(?! of)|given that|since(?! \d)) (?=\S+ \S+ \S+ \S)")
_PROCEDURE = pattern(r"""
    \b(?:was|were|is|are) (?:\w+ly |then |also |first )?(?:
        (?:performed|conducted|carried out|calculated|computed|analy[sz]ed|fitted|fit|run|processed|extracted|prepared
        |aligned|measured|assessed|estimated|generated|created|plotted|visuali[sz]ed|scored|quantified|done)
        \b\D{0,60}\b(?:using|according to|following|as (?:\w+ )?described|with (?:the )?(?-i:[A-Z]|[a-z]+\d))
        |(?:implemented|written|analy[sz]ed|fitted|run|performed) in (?-i:R|Python|MATLAB|Stata|SPSS|SAS|Julia)\b
        |(?:obtained|downloaded|retrieved|taken) from (?:the )?(?-i:[A-Z]|ref)
    )
    |\b(?:as (?:previously )?described|w(?:as|ere) used (?:to|for))\b
    |^(?:participants|subjects|respondents) (?:\w+ )?(?:completed|filled|rated|were (?:asked|given|recruited))\b
""")
_ONLY_COMPARES = pattern(r"""
    ^(?:it|this|these|th\w+ (?:\w+ )?(?:result|finding|observation|figure|rate)s?) (?:is|are|was|were) (?:\w+ )?
    (?:(?:in)?consistent with|in (?:line|agreement|keeping) with|(?:similar|comparable) to|supported by|\w+er than)
    (?!.*\b(?:(?<!with )(?<!to )(?<!than )that|which|who|where|\w+ing)\b)  # No clause says what was found.
    .*\b(?:report|stud|work|finding|result|authors|al\b)
""")
_GOES_ON = pattern(r"""
    (?:(?:in \w+|\w+), )?(?:they|their|he|she|his|her|the(?:se)? (?:same )?authors?|th(?:at|e same|e) study)\b
""")


def without_own_decision(text: str) -> str:
    """Of "We chose oaks because they give most shade", the source answers only for the reason."""
    reason = _REASON.search(text)
    return text[reason.end() :] if reason and _OWN_WORK.search(text, endpos=reason.start()) else text


def is_claim(text: str, before_marker: str, narrative: bool) -> bool:
    """Whether these words say something for which the source answers."""
    asserted = content(text)
    return not (
        len(_WORD.findall(asserted)) < 3
        or points_at_marker(before_marker)
        or (narrative and _OBJECT_OF.search(before_marker[-20:]))
        or _TOOL_AT_MARKER.search(before_marker[-80:])
        or _FURTHER_READING.search(text)
        or _ONLY_COMPARES.search(asserted)
        or _PROCEDURE.search(asserted)
        or _is_own_work(text, asserted)
    )


def points_at_marker(before_marker: str) -> bool:
    """Whether these words end in "see", "unlike" or the like."""
    return bool(_POINTS_AT_MARKER.search(before_marker[-80:]))


def only_points(prefix: str) -> bool:
    """Whether the words before a key, such as "but see", take it out of the claim."""
    return bool(re.search(_POINTER, prefix, re.IGNORECASE))


def continues_report(sentence: str) -> bool:
    return bool(_GOES_ON.match(sentence)) and not _OWN_WORK.search(sentence)


def _is_own_work(text: str, asserted: str) -> bool:
    """X is the source's in "Our data fit studies showing that X", and the writer's in "We found that X"."""
    if not (own := _OWN_WORK.search(text)) or _EARLIER_WORK.search(text):
        return False
    return bool(_OWN_WORK.search(asserted)) or not _HANDS_OVER.search(text[own.end() : len(text) - len(asserted)])
