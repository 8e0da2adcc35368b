"""The labelled claims in ../shared/data, as a writer's sentences and sources, and how they are split."""

import json
import re
import zlib
from dataclasses import dataclass, replace
from pathlib import Path
from random import Random

DATA = Path(__file__).resolve().parents[2] / "shared" / "data"
SCIFACT, INTEGRITY = "scifact", "citation_integrity"
FOLDS = 3

_NUMBER = re.compile(r"(?<![\w.,/–-])(?<!- )(\d+(?:,\d{3})*(?:\.\d+)?)(?=[ -]?(%|(?<=[ -])[a-z]+))")
_NOT_A_CLAIM = re.compile(r"^[^A-Z]|[\[\]]|\b(?:[Ww]e|[Oo]ur|Fig|Figure|Table)\b")
_TOKEN = r"<\|(?:multi_|other_)?cit\|>"
_JUDGED = r"<\|(multi_)?cit"
_MARKER = re.compile(rf"\s*(?:[\[(]\s*{_TOKEN}(?:[\s,;–\d-]|{_TOKEN})*[\])]|{_TOKEN}(?:[\s,;–-]*{_TOKEN})*)")


@dataclass(frozen=True)
class Work:
    key: str
    title: str
    text: str
    is_abstract: bool


@dataclass(frozen=True)
class Row:
    dataset: str
    sentence: str
    """Pandoc Markdown. `@cited` is the citation to judge; any other key stands for a source without text."""
    work: Work
    label: str
    """The one that the set's makers gave."""
    fold: int | None
    """None for the rows that are kept out of training and calibration."""


def rows() -> list[Row]:
    return [*_scifact(), *_integrity("train"), *_integrity("dev")]


def swapped(row: Row, others: list[Row], random: Random) -> Row:
    """The same sentence, citing the source of some other row."""
    work = random.choice(list(dict.fromkeys(other.work for other in others if other.work != row.work)))
    return replace(row, work=work, label="SWAPPED")


def with_changed_number(row: Row, random: Random) -> Row | None:
    """Change a number in the words before the citation that the source states: with the same word or unit after it."""
    end = row.sentence.find("[@cited")
    start = max(row.sentence.rfind("]", 0, end), row.sentence.rfind(". ", 0, end), 0)
    stated = {number.groups() for number in _NUMBER.finditer(row.work.text)}
    for number in _NUMBER.finditer(row.sentence, start, max(end, 0)):
        if number.groups() in stated:
            value, decimals = float(number[1].replace(",", "")), len(number[1].partition(".")[2])
            factors = [factor for factor in (0.4, 0.6, 1.4, 2, 3) if value > 100 or value * factor < 100] or [0.6]
            changed = value + random.choice([-7, 3]) if 1900 < value < 2030 else value * random.choice(factors)
            spelled = f"{changed:.{decimals}f}"
            if float(spelled) not in (0, value):
                sentence = row.sentence[: number.start()] + spelled + row.sentence[number.end(1) :]
                return replace(row, sentence=sentence, label="CHANGED_NUMBER")
    return None


def quoting(work: Work, random: Random) -> Row | None:
    """A sentence of the work that has a number, as a claim about that work. "We" would make it the writer's own."""
    stated = re.split(r"(?<=[a-z)]\.)\s+(?=[A-Z])|\n", work.text)
    usable = [
        text for text in stated if 60 < len(text) < 260 and _NUMBER.search(text) and not _NOT_A_CLAIM.search(text)
    ]
    return Row("", f"{_escaped(random.choice(usable)).rstrip('.')} [@cited].", work, "QUOTED", None) if usable else None


def _read(dataset: str, name: str) -> list[dict[str, str]]:
    with (DATA / "claims" / dataset / f"{name}.jsonl").open(encoding="utf-8") as lines:
        return [json.loads(line) for line in lines]


def _scifact() -> list[Row]:
    """Rows that share a claim or an abstract stay on one side of every split."""
    works = {
        source["id"]: Work(f"s{source['id']}", source["title"], " ".join(source["text"].split()), True)
        for source in _read(SCIFACT, "sources")
    }
    records = _read(SCIFACT, "train")
    family: dict[str, set[str]] = {}
    for record in records:
        joined = set().union(*(family.get(name, {name}) for name in (record["claim"], record["source_id"])))
        family |= dict.fromkeys(joined, joined)
    found = []
    for record in records:
        draw = zlib.crc32(min(family[record["claim"]]).encode())
        sentence = f"{_escaped(record['claim']).rstrip('. ')} [@cited]."
        fold = None if draw % 5 == 0 else draw // 5 % FOLDS
        found.append(Row(SCIFACT, sentence, works[record["source_id"]], record["original_label"], fold))
    return found


def _integrity(split: str) -> list[Row]:
    works = {
        source["id"]: Work(f"c{source['id']}", source["title"].lstrip("# "), source["text"], False)
        for source in _read(INTEGRITY, "sources")
    }
    return [
        Row(
            INTEGRITY,
            _MARKER.sub(_marker, _escaped(record["claim"])),
            works[record["source_id"]],
            record["original_label"],
            int(record["source_id"]) % FOLDS if split == "train" else None,
        )
        for record in _read(INTEGRITY, split)
        if re.search(_JUDGED, record["claim"])  # One row has lost its marker.
    ]


def _escaped(text: str) -> str:
    return re.sub(r"([*$@`\\])", r"\\\1", " ".join(text.split()))


def _marker(match: re.Match[str]) -> str:
    keys = ["@cited"] if re.search(_JUDGED, match[0]) else []
    keys += ["@other"] if re.search(r"multi_|other_|\d", match[0]) else []
    return f" [{'; '.join(keys)}]"
