"""What the judge learns from: labelled citations, cut and searched by the product's own code."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache
from random import Random

from benchmarks.claims_data import FOLDS, INTEGRITY, SCIFACT, Row, Work, rows, swapped
from multilo_ls.claims.claim import Claim, claims_in
from multilo_ls.claims.cutting.openers import content
from multilo_ls.claims.evidence import Evidence, evidence_for
from multilo_ls.claims.reading import Reading
from multilo_ls.claims.terms import coverage
from multilo_ls.claims.verdict import Read
from multilo_ls.library.source import Page
from multilo_ls.manuscript.formats import MARKDOWN
from multilo_ls.manuscript.manuscript import Manuscript
from training.alterations import overstated, reversed_

# The chance that the passage says so, says less, is beside the point, says otherwise. Citation-Integrity's labels are
# of the whole article, so they leave doubt about the few sentences that the judge reads.
TARGETS = {
    "SUPPORT": (0.97, 0.03, 0, 0),
    "NOT_ENOUGH_INFO": (0, 0.7, 0.3, 0),
    "CONTRADICT": (0, 0.03, 0, 0.97),
    "ACCURATE": (0.88, 0.12, 0, 0),
    "INDIRECT": (0.8, 0.2, 0, 0),
    "INDIRECT_NOT_REVIEW": (0.8, 0.2, 0, 0),
    "ETIQUETTE": (0.2, 0.65, 0.15, 0),
    "NOT_ACCURATE_UNSPECIFIED": (0.2, 0.65, 0.15, 0),
    "NOT_SUBSTANTIATE": (0.05, 0.8, 0.15, 0),
    "IRRELEVANT": (0, 0.3, 0.7, 0),
    "OVERSIMPLIFY": (0.15, 0.75, 0, 0.1),
    "MISQUOTE": (0.2, 0.3, 0, 0.5),
    "SWAPPED": (0, 0.05, 0.95, 0),
    "NEAR_MISS": (0.02, 0.18, 0.8, 0),
    "QUOTED": (1, 0, 0, 0),
    "REVERSED": (0, 0.03, 0, 0.97),
    "OVERSTATED": (0.03, 0.92, 0, 0.05),
}
_DOUBTFUL_CONTRADICTION = (0.05, 0.5, 0, 0.45)
_ABSTRACT_CHARACTERS = 1600


@dataclass(frozen=True)
class Example:
    row: Row
    claim: Claim
    text: str
    evidence: Evidence

    @property
    def pair(self) -> tuple[str, str]:
        return self.evidence.text, self.text

    @property
    def target(self) -> tuple[float, ...]:
        doubtful = self.row.dataset == INTEGRITY and self.row.label in ("CONTRADICT", "REVERSED")
        return _DOUBTFUL_CONTRADICTION if doubtful else TARGETS[self.row.label]


def for_tuning() -> list[Example]:
    random = Random(0)
    labelled = _labelled()
    scifact = [example for example in labelled if example.row.dataset == SCIFACT]
    accurate = [example for example in labelled if example.row.label == "ACCURATE"]
    quoted = [quotation for example in random.sample(scifact, 520) if (quotation := _quoted(example, random))]
    return [
        *labelled,
        *(
            _example(replace(example.row, work=replace(example.row.work, title="")), example.claim)
            for example in scifact
        ),
        *_swapped([*random.sample(accurate, 100), *random.sample(scifact, 60)], random),
        *(_near_miss(example, random) for example in random.sample(accurate, 500)),
        *quoted[:200],
        *_altered(quoted[100:320] + random.sample(accurate, 200), "REVERSED", random),
        *_altered(quoted[320:], "OVERSTATED", random),
    ]


def for_calibration() -> list[Example]:
    """Besides the labelled rows: swapped sources, and real citations of which only the abstract can be read."""
    random = Random(1)
    labelled = _labelled()
    sound = [example for example in labelled if example.row.label in ("ACCURATE", "SUPPORT")]
    swaps = _swapped(random.sample(sound, 800), random)
    with_abstracts = [
        example for example in sound + swaps if not example.row.work.is_abstract and example.row.work.title
    ]
    shortened = [_abstract_only(example) for example in random.sample(with_abstracts, 700)]
    return [*labelled, *swaps, *shortened]


@cache
def _labelled() -> list[Example]:
    found = []
    for row in rows():
        blocks = Manuscript.read(row.sentence, MARKDOWN).blocks
        claim = next((claim for block in blocks for claim in claims_in(block) if "cited" in claim.group), None)
        if claim and row.fold is not None:
            found.append(_example(row, claim))
    return found


def _example(row: Row, claim: Claim, text: str = "") -> Example:
    text = text or claim.statements[0].text
    return Example(row, claim, text, evidence_for(text, _reading(row.work)))


@cache
def _reading(work: Work) -> Reading:
    return Reading(work.key, work.title, Read.ABSTRACT if work.is_abstract else Read.FULL_TEXT, [Page(work.text)])


def _swapped(examples: list[Example], random: Random) -> list[Example]:
    pools = {
        (dataset, fold): [other.row for other in _labelled() if (other.row.dataset, other.row.fold) == (dataset, fold)]
        for dataset in (SCIFACT, INTEGRITY)
        for fold in range(FOLDS)
    }
    return [
        _example(swapped(example.row, pools[example.row.dataset, example.row.fold or 0], random), example.claim)
        for example in examples
    ]


def _near_miss(example: Example, random: Random) -> Example:
    """A wrong source that shares some words with the claim, as one that a writer cites by mistake does."""
    wrong = max(_swapped([example] * 6, random), key=lambda swap: coverage(swap.text, swap.evidence.text))
    return replace(wrong, row=replace(wrong.row, label="NEAR_MISS"))


def _quoted(example: Example, random: Random) -> Example | None:
    """A late sentence of an abstract, as a claim about that abstract."""
    late = [content(passage.text) for passage in example.evidence.reading.passages[-4:]]
    late = [text for text in late if 40 < len(text) < 200 and not text.split()[0].isupper()]
    return _example(replace(example.row, label="QUOTED"), example.claim, random.choice(late)) if late else None


def _altered(examples: list[Example], label: str, random: Random) -> Iterator[Example]:
    for example in examples:
        if text := (reversed_ if label == "REVERSED" else overstated)(example.text, random):
            yield _example(replace(example.row, label=label), example.claim, text)


def _abstract_only(example: Example) -> Example:
    work = example.row.work
    abstract = replace(work, text=work.text[:_ABSTRACT_CHARACTERS].rpartition(". ")[0] + ".", is_abstract=True)
    return _example(replace(example.row, work=abstract), example.claim)
