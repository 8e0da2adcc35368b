"""Works that are cited by identifier and have no entry, as Manubot allows: `@doi:10.1000/x`, `@https://example.org`."""

import re
from dataclasses import replace
from pathlib import Path

from multilo_ls.core.reference import Reference
from multilo_ls.core.span import Span
from multilo_ls.library.identifiers import find_doi, identifier

_NOWHERE = Span(0, 0)
_BARE = {
    r"\d{4}\.\d{4,5}(?:v\d+)?|[a-z-]+(?:\.[A-Z]{2})?/\d{7}(?:v\d+)?": "arxiv:",
    r"\d{1,9}": "pmid:",
    r"PMC\d+": "pmcid:",
}


def named_by(text: str) -> Reference | None:
    """All that is known of a work from its DOI, arXiv id, PMID or PMCID, however that is spelt."""
    text = re.sub(r"(?<=:)\s+", "", text.strip())
    prefix = next((prefix for pattern, prefix in _BARE.items() if re.fullmatch(pattern, text)), "")
    kind, _, value = (identifier(prefix + text) or "").partition(":")
    blank = Reference("", Path(), _NOWHERE)
    if kind == "doi":
        return replace(blank, doi=find_doi(text))
    if kind == "arxiv":
        return replace(blank, arxiv=value)
    return replace(blank, details={kind.upper(): value.upper()}) if kind in ("pmid", "pmcid") else None


def cited_as(key: str, manuscript: Path) -> Reference | None:
    """Its key is the one spelling of its identifier. None for an ordinary key."""
    if not (name := identifier(key)):
        return None
    if name.startswith("url:"):
        return Reference(name, manuscript, _NOWHERE, "webpage", url=re.sub("(?i)^url:", "", key))
    return replace(named, key=name, path=manuscript) if (named := named_by(key)) else None
