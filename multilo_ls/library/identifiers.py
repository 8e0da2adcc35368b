"""DOIs, arXiv ids, PMIDs and web addresses, however they are spelt."""

import re
from urllib.parse import unquote

from multilo_ls.core.reference import Reference

DOI = re.compile(r"\b10\.\d{4,9}/[^\s\"{}]+")
_ARXIV = re.compile(r"arxiv(?:\.org/(?:abs|pdf)/|[:.] ?)(\d{4}\.\d{4,5}|[a-z-]+(?:\.[a-z]{2})?/\d{7})", re.I)
_ADDRESS_START = re.compile(r"^(?:url:)?https?://(?:www\.)?", re.I)
_PUBMED = re.compile(r"(?:pmid:|pubmed:|pubmed\.ncbi\.nlm\.nih\.gov/|ncbi\.nlm\.nih\.gov/pubmed/)(\d+)", re.I)


def find_doi(text: str) -> str:
    if not (found := DOI.search(unquote(text))):
        return ""
    doi = found[0].rstrip(".,;:")
    for opening, closing in ("()", "[]", "<>"):
        if doi.endswith(closing) and doi.count(closing) > doi.count(opening):
            doi = doi[:-1].rstrip(".,;:")
    return doi


def find_arxiv(text: str) -> str:
    """Without its version."""
    return found[1] if (found := _ARXIV.search(text)) else ""


def identifier(key: str) -> str | None:
    """One spelling for every key that names the same thing. None for an ordinary key."""
    if arxiv := find_arxiv(key):
        return f"arxiv:{arxiv.lower()}"
    if re.match(r"doi:|10\.|(?:url:)?https?://(?:dx\.)?doi\.org/", key, re.I) and (doi := find_doi(key)):
        return f"doi:{doi.lower()}"
    if pubmed := _PUBMED.search(key):
        return f"pmid:{pubmed[1]}"
    if _ADDRESS_START.match(key):
        return f"url:{_ADDRESS_START.sub('', key).rstrip('/')}"
    if re.match("isbn:|pmc(?:id)?:", key, re.I):
        return key.lower().replace("-", "").replace("pmc:", "pmcid:")
    return None


def identifiers_of(reference: Reference) -> set[str]:
    stated = {
        "doi:": reference.doi,
        "arxiv:": reference.arxiv,
        "pmid:": reference.details.get("PMID"),
        "pmcid:": reference.details.get("PMCID"),
        "isbn:": reference.details.get("ISBN") if reference.type == "book" else None,
    }
    keys = [
        reference.key,
        reference.url,
        *reference.aliases,
        *(kind + value for kind, value in stated.items() if value),
    ]
    return {name for key in keys if (name := identifier(key))}
