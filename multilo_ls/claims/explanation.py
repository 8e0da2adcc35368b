"""A verdict in one sentence: what was found, and what the writer can do."""

from multilo_ls.claims.assessment import Assessment
from multilo_ls.claims.verdict import Label, Reason

_LABELS = {
    Label.SUPPORTED: "{key} says this in {read}.",
    Label.WEAK: "{key} is on this topic, but no passage of {read} was found to say this.",
    Label.UNRELATED: "{key} is about something else, going by {read}.",
    Label.CONTRADICTED: "{key} says otherwise in {read}.",
}
_REASONS = {
    Reason.NO_TEXT: "{key} has no text to check against; fetch it, attach its PDF, or add its abstract or your notes.",
    Reason.ABSTRACT_ONLY: "{key} could not be confirmed from {read}; fetch or attach its PDF to check the full text.",
    Reason.UNDECIDED: "The judge can't tell whether {key} says this; read the passage, or run the deeper check.",
    Reason.LANGUAGE: "{key} was not checked: the on-device judge reads only English, so run the deeper check.",
    Reason.NO_CLAIM: "{key} is pointed to, used or set apart here, so there is no claim to check.",
    Reason.NO_JUDGE: "{key} was not checked, as the on-device judge is not installed; `multilo-ls check` installs it.",
}


def explain(key: str, reason: Reason | None, found: Assessment | None = None) -> str:
    read = (
        f"its {found.evidence.reading.read}".replace("its notes", "your notes").replace("and ", "and your ")
        if found
        else ""
    )
    if reason or not found:
        return _REASONS[reason or Reason.NO_TEXT].format(key=key, read=read)
    if found.numbers.conflicts:
        return found.numbers.conflicts[0][0].message
    if found.overstated_by:
        return f"{key} is more guarded than “{found.overstated_by}” in {read}."
    return _LABELS[found.label].format(key=key, read=read)
