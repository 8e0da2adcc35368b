"""The deeper judge's opinions, kept in the cache by claim and source, since each one cost tokens."""

import json
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass, replace
from pathlib import Path

from multilo_ls.claims.verdict import Label, MismatchKind, Passage, Read, Reason, Verdict
from multilo_ls.core.digest import digest
from multilo_ls.library.cache import store
from multilo_ls.project.folders import cache_folder


@dataclass(frozen=True, slots=True)
class Opinion:
    label: Label
    explanation: str
    passage: Passage
    model: str

    def over(self, verdict: Verdict, group: Sequence[Verdict]) -> Verdict:
        """It replaces the on-device verdict, but not what an exact check has found. `group` is cited together."""
        if not is_open(verdict):
            return verdict
        label, reason = self.label, None
        if label is Label.WEAK and verdict.read is not Read.FULL_TEXT:
            label, reason = Label.UNVERIFIED, Reason.ABSTRACT_ONLY  # What it leaves out may well be in the article.
        elif label is Label.WEAK and any(member.read is not Read.FULL_TEXT for member in group):
            label, reason = Label.UNVERIFIED, Reason.UNDECIDED  # The member that wasn't read may carry the rest.
        return replace(
            verdict,
            label=label,
            reason=reason,
            explanation=f"{verdict.key}, as read by {self.model}: {self.explanation}",
            evidence=(self.passage,),
            stronger=None if label is Label.SUPPORTED else verdict.stronger,
        )


def is_open(verdict: Verdict) -> bool:
    """Whether a second opinion can count: there is a claim and a text, and no wrong number has settled it."""
    has_wrong_number = any(mismatch.kind is MismatchKind.NUMBER for mismatch in verdict.mismatches)
    return not has_wrong_number and verdict.reason not in (Reason.NO_TEXT, Reason.NO_CLAIM)


def opinion_on(claim: str, fingerprint: str) -> Opinion | None:
    with suppress(OSError, ValueError, TypeError, KeyError):
        stored = json.loads(_file(claim, fingerprint).read_bytes())
        return Opinion(Label(stored["label"]), stored["explanation"], Passage(**stored["passage"]), stored["model"])
    return None


def keep(claim: str, fingerprint: str, opinion: Opinion) -> None:
    store(_file(claim, fingerprint), json.dumps(asdict(opinion)))


def _file(claim: str, fingerprint: str) -> Path:
    return cache_folder() / "opinions-v1" / f"{digest(claim, fingerprint)}.json"
