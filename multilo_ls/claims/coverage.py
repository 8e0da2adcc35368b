"""No squiggle must not be taken for "checked", so this counts what wasn't, and why."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field

from multilo_ls.claims.cited import Cited
from multilo_ls.claims.verdict import Label, Reason
from multilo_ls.core.plural import counted

_UNKNOWN = "unknown-key"
REASONS: dict[str | None, str] = {
    _UNKNOWN: "not in the library",
    Reason.NO_TEXT: "no text of the source",
    Reason.ABSTRACT_ONLY: "only an abstract",
    Reason.UNDECIDED: "undecided",
    Reason.LANGUAGE: "not in English",
    Reason.NO_CLAIM: "no claim made",
    Reason.NO_JUDGE: "no judge installed",
    None: "not judged",
}


@dataclass
class Coverage:
    supported: int = 0
    flagged: int = 0
    by_author: int = 0
    unchecked: Counter[str | None] = field(default_factory=Counter)
    without_text: Counter[str] = field(default_factory=Counter)
    """How often each source with no text is cited."""

    @classmethod
    def of(cls, citations: Iterable[Cited]) -> "Coverage":
        coverage = cls()
        for cited in citations:
            if cited.checked:
                coverage.by_author += 1
            elif cited.is_flagged:
                coverage.flagged += 1
            elif cited.verdict and cited.verdict.label is Label.SUPPORTED:
                coverage.supported += 1
            elif cited.verdict and not cited.verdict.in_library:
                coverage.unchecked[_UNKNOWN] += 1
            else:
                reason = cited.verdict.reason if cited.verdict else None
                coverage.unchecked[reason] += 1
                if reason is Reason.NO_TEXT:
                    coverage.without_text[cited.key] += 1
        return coverage

    @property
    def total(self) -> int:
        return self.supported + self.flagged + self.by_author + self.unchecked.total()

    def sources_without_text(self, most: int) -> str:
        listed = ", ".join(f"{key} ({count})" for key, count in self.without_text.most_common(most))
        more = f" and {len(self.without_text) - most} more" if len(self.without_text) > most else ""
        return f"Sources without text, most cited first: {listed}{more}." if listed else ""

    def __str__(self) -> str:
        why = ", ".join(f"{count} {REASONS[reason]}" for reason, count in self.unchecked.most_common())
        parts = [f"{self.supported} supported", f"{self.flagged} flagged"]
        parts += [f"{self.by_author} checked by you"] if self.by_author else []
        parts.append(f"{self.unchecked.total()} not checked" + (f" ({why})" if why else ""))
        return f"{counted(self.total, 'citation')}: {', '.join(parts)}"
