"""Compares an entry with the services' record of it. That none has a record says nothing against the work."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum

from multilo_ls.core.reference import Reference
from multilo_ls.library.lookup.identifying import Identity, stated_ids
from multilo_ls.library.lookup.matching import is_printed, same_author, years_apart
from multilo_ls.library.lookup.work import Work


class Status(StrEnum):
    RETRACTED = "retracted"
    DIFFERS = "differs"
    NOT_FOUND = "not-found"
    UNCHECKED = "unchecked"
    VERIFIED = "verified"

    @property
    def is_warning(self) -> bool:
        return self in (Status.RETRACTED, Status.DIFFERS)


@dataclass(frozen=True, slots=True)
class Verification:
    entry: Reference
    status: Status
    message: str


def verification(entry: Reference, identity: Identity) -> Verification:
    status, words = _found(entry, identity, identity.work) if identity.work else _missed(identity)
    return Verification(entry, status, f"{entry.key} {words}")


def _found(entry: Reference, identity: Identity, work: Work) -> tuple[Status, str]:
    retraction, doi = work.retraction, work.reference.doi
    if retraction and retraction.is_final:
        return Status.RETRACTED, f"{retraction}."
    concern = f" It {retraction}." if retraction else ""
    if other := identity.misled_to:
        right = f" Its own DOI is {doi}." if doi else ""
        return Status.DIFFERS, f"has the identifier of another work, “{other.title}”.{right}{concern}"
    if differences := list(_differences(entry, work)):
        return Status.DIFFERS, f"differs from its record in {work.services}: {'; '.join(differences)}.{concern}"
    hint = f" Its DOI is {doi}." if doi and not stated_ids(entry).doi else ""
    return Status.VERIFIED, f"agrees with {work.services}.{hint}{concern}"


def _missed(identity: Identity) -> tuple[Status, str]:
    answered, silent = (", ".join(sorted(names)) for names in (identity.inquiry.answered, identity.inquiry.silent))
    if other := identity.misled_to:
        return Status.DIFFERS, f"has the identifier of a work with another title: “{other.description}”."
    similar = f" {identity.namesake.byline} has the same title." if identity.namesake else ""
    if silent:
        others = f" It is not in {answered}." if answered else ""
        return Status.UNCHECKED, f"could not be checked, as {silent} did not answer.{others}{similar}"
    if not answered:
        return Status.UNCHECKED, "was not looked up: it is a web page, is unpublished, or has no identifier or author."
    return Status.NOT_FOUND, (
        f"was not found in {answered}.{similar} They lack many books, reports and older works, so check it by hand."
    )


def _differences(entry: Reference, work: Work) -> Iterator[str]:
    """The services differ among themselves, so agreeing with one is enough."""
    if is_printed(entry):
        return
    dated = [apart for version in work.versions if (apart := years_apart(entry, version)) is not None]
    if dated and min(dated) > 1:
        yield f"the year is {next(one.year for one in work.versions if one.year)} there, and {entry.year} here"
    # A collaboration is listed by its name in one place, and by its members in another.
    authored = [version for version in work.versions if version.authors and version.authors[0].given]
    if (
        entry.authors
        and entry.authors[0].given
        and authored
        and not any(same_author(entry, version) for version in authored)
    ):
        yield f"the first author is {authored[0].authors[0].family} there, and {entry.authors[0].family} here"
