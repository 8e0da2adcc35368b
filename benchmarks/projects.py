"""Projects of a given size, made of the sentences of real abstracts."""

import json
import textwrap
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from random import Random

from tests.pdf_writer import pdf
from tests.shared_data import DATA

PAPER = "thesis.md"
_PAGES, _LINES = 8, 50


@dataclass(frozen=True)
class Size:
    name: str
    words: int
    references: int
    pdfs: int


SMALL = Size("small", 10_000, 500, 0)
LARGE = Size("large", 100_000, 5_000, 1_000)
TENFOLD = Size("ten times large", 1_000_000, 50_000, 10_000)


def make_project(root: Path, size: Size, seed: int = 0) -> Path:
    """One Markdown file in which every third sentence cites a source; the first references have a PDF each."""
    random, papers = Random(seed), _papers()
    (root / "pdfs").mkdir(parents=True)
    (root / ".git").mkdir()  # Or marksman takes the folder for no workspace.
    works = {
        f"{_surname(random).lower()}{1990 + number % 35}n{number}": random.choice(papers)
        for number in range(size.references)
    }
    entries = (_entry(key, number, paper, random) for number, (key, paper) in enumerate(works.items()))
    (root / "refs.bib").write_text("".join(entries), encoding="utf-8")
    for key in list(works)[: size.pdfs]:
        lines = textwrap.wrap(" ".join(paper["text"] for paper in [works[key], *random.choices(papers, k=40)]), 90)
        pages = [lines[page * _LINES : (page + 1) * _LINES] for page in range(_PAGES)]
        placed = ([(72, 72 + 13 * row, 10, line) for row, line in enumerate(page)] for page in pages)
        (root / "pdfs" / f"{key}.pdf").write_bytes(pdf(*placed))
    (root / PAPER).write_text(_manuscript(works, size.words, random), encoding="utf-8")
    return root


def _manuscript(works: dict[str, dict[str, str]], words: int, random: Random) -> str:
    blocks, keys = ["---\nbibliography: refs.bib\n---"], list(works)
    while words > 0:
        if len(blocks) % 12 == 1:
            blocks.append(f"## Section {len(blocks) // 12}")
        sentences = []
        for number in range(6):
            key = random.choice(keys)
            sentence = random.choice(works[key]["text"].rstrip(".").split(". "))
            sentences.append(sentence + (f" [@{key}]." if number % 3 == 0 else "."))
        blocks.append(textwrap.fill(" ".join(sentences), 100, break_on_hyphens=False))
        words -= len(blocks[-1].split())
    return "\n\n".join(blocks) + "\n"


def _entry(key: str, number: int, paper: dict[str, str], random: Random) -> str:
    fields = {
        "author": " and ".join(f"{_surname(random)}, {random.choice('ABCDEFG')}." for _ in range(3)),
        "title": f"{paper['title']} ({number})",
        "journal": "Journal of Examples",
        "year": 1990 + number % 35,
        "doi": f"10.5555/{number}",
        "abstract": paper["text"],
    }
    return f"@article{{{key},\n" + "".join(f"  {name} = {{{value}}},\n" for name, value in fields.items()) + "}\n\n"


def _surname(random: Random) -> str:
    return "".join(random.choice("bdfghklmnprstvz") + random.choice("aeiou") for _ in range(3)).title()


@cache
def _papers() -> list[dict[str, str]]:
    rows = map(json.loads, (DATA / "claims/scifact/sources.jsonl").read_text("utf-8").splitlines())
    without_markup = str.maketrans("[]", "()", "{}\\@$%#*_<>`~^&")
    return [
        {
            name: " ".join(row[name].encode("ascii", "ignore").decode().translate(without_markup).split())
            for name in ("title", "text")
        }
        for row in rows
    ]
