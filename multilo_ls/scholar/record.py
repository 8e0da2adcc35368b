"""What the services are asked about, and what they answer."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum
from typing import Any


class Standing(StrEnum):
    """The gravest comes first. Each reads on from "it"."""

    RETRACTED = "has been retracted"
    WITHDRAWN = "has been withdrawn"
    CONCERN = "has an expression of concern"


@dataclass(frozen=True, slots=True)
class Ids:
    doi: str = ""
    arxiv: str = ""
    pmid: str = ""
    pmcid: str = ""

    def __str__(self) -> str:
        named = {"doi": self.doi, "arxiv": self.arxiv, "pmid": self.pmid, "pmcid": self.pmcid}
        return next((f"{kind}:{value}" for kind, value in named.items() if value), "")

    def __bool__(self) -> bool:
        return bool(str(self))


@dataclass(frozen=True, slots=True)
class Record:
    """One service's word on one work."""

    service: str
    item: Mapping[str, Any]
    """A CSL item. Its texts may still have the publisher's markup."""
    arxiv: str = ""
    links: tuple[str, ...] = ()
    """Where its text is said to be open."""
    standing: Standing | None = None


def person(name: str) -> dict[str, str]:
    """From "Ada van Dijk", as the services that keep a name in one piece give it."""
    if "," in name:
        family, _, given = name.partition(",")
        return {"family": family, "given": given.split(",")[0]}
    pieces = name.split()
    suffix = pieces.pop() if len(pieces) > 2 and pieces[-1].rstrip(".") in ("Jr", "Sr", "II", "III") else ""
    start = next((at for at, piece in enumerate(pieces) if at and piece.islower()), len(pieces) - 1)
    return {"family": " ".join(pieces[start:]), "given": " ".join(pieces[:start]), "suffix": suffix}


def dig(data: Any, *path: str) -> Any:
    """None where a step is missing or null."""
    for step in path:
        data = (data or {}).get(step)
    return data


def addresses(*found: object) -> tuple[str, ...]:
    return tuple(dict.fromkeys(address for address in found if address and isinstance(address, str)))
