"""Records of tagged lines, which RIS, MEDLINE and Web of Science share. rispy gives no offsets, and drops a record
whose end tag is missing."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

from multilo_ls.core.span import Span
from multilo_ls.library.formats.reading import tidy, without_html

_LINE = re.compile(r"[^\r\n]+")


@dataclass(slots=True)
class Record:
    start: Span
    lines: dict[str, list[list[str]]] = field(default_factory=dict)
    """For each use of a tag, its line and those that continue it."""
    offsets: dict[str, int] = field(default_factory=dict)

    def values(self, tags: str) -> list[str]:
        """Of the first of the tags that has any."""
        for tag in tags.split():
            if tag in self.lines and (found := [v for lines in self.lines[tag] if (v := _plain(" ".join(lines)))]):
                return found
        return []

    def each_line(self, tag: str) -> list[str]:
        return [value for lines in self.lines.get(tag, ()) for line in lines if (value := _plain(line))]

    def first(self, tags: str) -> str:
        return next(iter(self.values(tags)), "")

    def variables(self, tags: Mapping[str, str]) -> dict[str, str]:
        return {variable: self.first(names) for variable, names in tags.items()}


def records(text: str, tag_pattern: re.Pattern[str], opening: str) -> Iterator[Record]:
    """Text between records is passed over. Tags after an end tag and a title of their own make a record too."""
    record, is_open = None, False
    last: list[str] = []
    for line in _LINE.finditer(text):
        if not (tagged := tag_pattern.match(line[0])):
            last.append(line[0])
            continue
        tag = tagged[1].upper()
        if tag == "ER":
            is_open, last = False, []
            continue
        if record is None or tag == opening or not is_open:
            if record and _is_work(record, opening):
                yield record
            record, is_open = Record(Span(line.start(), line.start())), True
        last = [line[0][tagged.end() :]]
        record.lines.setdefault(tag, []).append(last)
        record.offsets.setdefault(tag, line.start() + tagged.end())
    if record and _is_work(record, opening):
        yield record


def _is_work(record: Record, opening: str) -> bool:
    return any(tag in record.lines for tag in (opening, "TI", "T1"))


def _plain(value: str) -> str:
    return tidy(without_html(value))
