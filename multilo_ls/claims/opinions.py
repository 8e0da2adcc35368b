"""The deeper judge's opinions, kept in the cache by claim and source, since each one cost tokens."""

import json
from contextlib import suppress
from dataclasses import asdict, dataclass, replace
from pathlib import Path

from multilo_ls.claims.verdict import Label, MismatchKind, Passage, Read, Reason, Verdict
from multilo_ls.library.cache import digest, store
from multilo_ls.project.folders import cache_folder


@dataclass(frozen=True, slots=True)
class Opinion:
    label: Label
    explanation: str
    passage: Passage
    model: str

    def over(self, verdict: Verdict) -> Verdict:
        """It replaces the on-device verdict, but not what an exact check has found."""
        if any(mismatch.kind is MismatchKind.NUMBER for mismatch in verdict.mismatches):
            return verdict
        # An abstract that is on the topic but silent proves nothing about the paper.
        silent = self.label is Label.WEAK and verdict.read is not Read.FULL_TEXT
        return replace(
            verdict,
            label=Label.UNVERIFIED if silent else self.label,
            reason=Reason.ABSTRACT_ONLY if silent else None,
            explanation=f"{verdict.key}, as read by {self.model}: {self.explanation}",
            evidence=(self.passage,),
        )


def opinion_on(claim: str, fingerprint: str) -> Opinion | None:
    with suppress(OSError, ValueError, TypeError, KeyError):
        stored = json.loads(_file(claim, fingerprint).read_bytes())
        return Opinion(Label(stored["label"]), stored["explanation"], Passage(**stored["passage"]), stored["model"])
    return None


def keep(claim: str, fingerprint: str, opinion: Opinion) -> None:
    store(_file(claim, fingerprint), json.dumps(asdict(opinion)))


def _file(claim: str, fingerprint: str) -> Path:
    return cache_folder() / "opinions-v1" / f"{digest(claim, fingerprint)}.json"
