"""Claim Check's figures, through `multilo-ls check`, on rows that were neither trained nor calibrated on.

It takes about five minutes of one core. `--warnings` also prints each warning on the finished thesis, to be read.
"""

import json
import os
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path
from random import Random

from benchmarks.claims_baseline import seconds_per_pair
from benchmarks.claims_data import DATA, INTEGRITY, SCIFACT, Row, quoting, rows, swapped, with_changed_number
from multilo_ls.claims.reading import Reading
from multilo_ls.claims.verdict import Read
from multilo_ls.library.source import Page
from multilo_ls.models import ondevice

WARNINGS = ("weak", "unrelated", "contradicted")
SOUND = ("SUPPORT", "ACCURATE")
SUPPORTED = (*SOUND, "INDIRECT", "INDIRECT_NOT_REVIEW")
TIMED_PAIRS = 100


@dataclass(frozen=True)
class Run:
    citations: list[dict[str, str]]
    seconds: float
    """Processor time of the whole command and its workers: start, reading, indexing and loading the models included."""


def check(project: Path) -> Run:
    before = os.times()
    command = [sys.executable, "-m", "multilo_ls", "check", "--format", "json"]
    done = subprocess.run(command, cwd=project, capture_output=True, encoding="utf-8", check=False)
    if done.returncode > 1 or not done.stdout:
        sys.exit(done.stderr)
    after = os.times()
    seconds = after.children_user + after.children_system - before.children_user - before.children_system
    return Run(json.loads(done.stdout)["citations"], seconds)


def judge(cases: list[Row], scratch: Path) -> tuple[list[tuple[str, str]], float]:
    """Write the rows out as a paper with its library. Gives each row's label and verdict, and the time taken."""
    project = Path(tempfile.mkdtemp(dir=scratch))
    (project / "sources").mkdir()
    library = [{"id": "other", "type": "article-journal", "title": "Another work"}]
    for work in dict.fromkeys(row.work for row in cases):
        text = {"abstract": work.text} if work.is_abstract else {"file": f"sources/{work.key}.md"}
        library.append({"id": work.key, "type": "article-journal", "title": work.title or work.key, **text})
        if not work.is_abstract:
            (project / text["file"]).write_text(work.text.replace("\n", "\n\n"), encoding="utf-8")
    (project / "library.json").write_text(json.dumps(library), encoding="utf-8")
    paragraphs = [row.sentence.replace("@cited", f"@{row.work.key}") for row in cases]
    (project / "paper.md").write_text(
        "\n\n".join(["---\nbibliography: library.json\n---", *paragraphs]), encoding="utf-8"
    )
    run = check(project)
    verdicts = {
        (found["line"], found["key"]): found["verdict"]
        for found in reversed(run.citations)
        if found["file"] == "paper.md"
    }
    return [(row.label, verdicts[5 + 2 * index, row.work.key]) for index, row in enumerate(cases)], run.seconds


def share(results: list[tuple[str, str]], labels: tuple[str, ...], verdicts: tuple[str, ...]) -> str:
    hits = [verdict in verdicts for label, verdict in results if label in labels]
    return f"{sum(hits) / len(hits):.1%} ({sum(hits)} of {len(hits)})"


def macro_f1(results: list[tuple[str, str]]) -> float:
    classes = {"supported": "SUPPORT", "contradicted": "CONTRADICT"}
    pairs = [(label, classes.get(verdict, "NOT_ENOUGH_INFO")) for label, verdict in results]
    return (
        sum(
            2 * pairs.count((name, name)) / sum(pair.count(name) for pair in pairs)
            for name in {label for label, _ in pairs}
        )
        / 3
    )


def three_sentences(row: Row) -> tuple[str, str]:
    claim = row.sentence.partition(" [@cited")[0].rpartition("]")[2] + "."
    passages = Reading("", "", Read.FULL_TEXT, [Page(row.work.text)]).ranked(claim, 3)
    return " ".join(passage.text for passage in passages), claim


def main(scratch: Path) -> None:
    os.environ["MULTILO_CACHE_DIR"] = str(scratch / "cache")
    os.environ["MULTILO_CONFIG_DIR"] = str(scratch / "config")
    ondevice.install()
    random = Random(0)
    held_out = {
        name: [row for row in rows() if row.dataset == name and row.fold is None] for name in (SCIFACT, INTEGRITY)
    }
    (scifact, scifact_time), (integrity, integrity_time) = (judge(cases, scratch) for cases in held_out.values())
    plain = {
        name: seconds_per_pair([three_sentences(row) for row in random.sample(cases, TIMED_PAIRS)], scratch)
        for name, cases in held_out.items()
    }

    print(f"SciFact macro-F1: {macro_f1(scifact):.3f} ({len(scifact)} pairs)")
    print("SciFact, wrongly supported:", share(scifact, ("CONTRADICT", "NOT_ENOUGH_INFO"), ("supported",)))
    print("Citation-Integrity, accurate and warned:", share(integrity, ("ACCURATE",), WARNINGS))
    print("Citation-Integrity, irrelevant and warned:", share(integrity, ("IRRELEVANT",), WARNINGS))
    print(
        "Citation-Integrity, precision of supported:",
        share([pair[::-1] for pair in integrity], ("supported",), SUPPORTED),
    )
    print("Citation-Integrity, recall of supported:", share(integrity, SUPPORTED, ("supported",)))
    changed = []
    for (name, cases), seconds in zip(held_out.items(), (scifact_time, integrity_time), strict=True):
        ours, theirs = 1000 * seconds / len(cases), 1000 * plain[name]
        print(f"{name}, a citation: {ours:.0f} ms, {ours / theirs:.2f} of plain fp32 ({theirs:.0f} ms)")
        sound = [row for row in cases if row.label in SOUND]
        swaps, _ = judge([swapped(row, cases, random) for row in sound], scratch)
        print(f"{name}, swapped and warned:", share(swaps, ("SWAPPED",), WARNINGS))
        changed += filter(None, (with_changed_number(row, random) for row in sound))
    works = dict.fromkeys(row.work for cases in held_out.values() for row in cases)
    quoted = [with_changed_number(row, random) for work in works if (row := quoting(work, random))]
    for kind, cases in (("a citing sentence", changed), ("the source's sentence", list(filter(None, quoted)))):
        numbers, _ = judge(cases, scratch)
        print(f"Number changed in {kind}, warned:", share(numbers, ("CHANGED_NUMBER",), WARNINGS))
        print(f"Number changed in {kind}, still supported:", share(numbers, ("CHANGED_NUMBER",), ("supported",)))

    thesis = [found for found in check(DATA / "projects" / "rmd-thesis-zotero").citations if found["evidence"]]
    print("Thesis, claims with text, warned:", share([("", found["verdict"]) for found in thesis], ("",), WARNINGS))
    for found in thesis:
        if "--warnings" in sys.argv and found["verdict"] in WARNINGS:
            print("  {file}:{line} {key} {verdict}: {claim}".format_map(found))


if __name__ == "__main__":
    if hasattr(os, "sched_setaffinity"):
        os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})  # One core, for the judge and its yardstick alike.
    with tempfile.TemporaryDirectory() as folder:
        main(Path(folder))
