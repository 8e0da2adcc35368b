import re
from dataclasses import dataclass

from multilo_ls.scholar.record import Standing

STAMP = re.compile(r"\[?(RETRACTED|Retracted|WITHDRAWN)(?: ARTICLE| CHAPTER)?[:\]]\s*")
"""What a publisher puts before the title."""


@dataclass(frozen=True, slots=True)
class Retraction:
    standing: Standing
    according_to: str

    def __str__(self) -> str:
        return f"{self.standing}, according to {self.according_to}"

    @property
    def is_final(self) -> bool:
        return self.standing is not Standing.CONCERN


def stated_in_title(title: str) -> Standing | None:
    return Standing[stamp[1].upper()] if (stamp := STAMP.match(title)) else None
