"""Checks a bibliography's entries against the scholarly services."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from multilo_ls.core.reference import Reference
from multilo_ls.library.lookup.fetching import remember
from multilo_ls.library.lookup.identifying import identify
from multilo_ls.library.lookup.verifying import Status, Verification, verification
from multilo_ls.workspace.sources.several import several_at_once
from multilo_ls.workspace.workspace import Workspace

_COUNTED_AS = {Status.DIFFERS: "unlike their record", Status.NOT_FOUND: "not found", Status.UNCHECKED: "not checked"}


async def verify_references(workspace: Workspace, path: Path | None, *, consented: bool = False) -> list[Verification]:
    """The gravest first. Retractions and abstracts are kept for Claim Check."""
    await workspace.read_texts([path], index=False)
    shelf = workspace.shelf(path)
    entries = shelf.entries.distinct
    if not entries:
        return []
    question = f"Look up the {len(entries)} entries of your bibliography on the web?"
    async with workspace.web.visit(None if consented else question) as scholar:

        async def verify(entry: Reference) -> Verification:
            if not workspace.web.may_tell_of(shelf.library.paths_of(entry.key)):
                return Verification(entry, Status.UNCHECKED, f"{entry.key} is local-only, so it was not looked up.")
            identity = await identify(scholar, entry)
            await remember(entry, identity)
            return verification(entry, identity)

        found = await several_at_once(workspace.emit, "Verifying references", entries, verify)
    return sorted(found, key=lambda one: list(Status).index(one.status))


def verify_summary(found: Sequence[Verification]) -> str:
    counts = Counter(one.status for one in found)
    parts = ", ".join(f"{count} {_COUNTED_AS.get(status, status)}" for status, count in counts.items())
    caution = " “Not found” does not mean that a work doesn't exist." * bool(counts[Status.NOT_FOUND])
    return (
        f"{len(found)} entr{'y' if len(found) == 1 else 'ies'}: {parts}.{caution}" if found else "There are no entries."
    )
