"""The numbers that a text states, and where each of them came from."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from decimal import Decimal

from multilo_ls.core.span import Span
from multilo_ls.editing.numbers import numbers
from multilo_ls.editing.passages import sentences_around
from multilo_ls.manuscript.block import HIDDEN, AtomKind
from multilo_ls.manuscript.manuscript import Manuscript

NEEDS_SOURCE = "[source needed]"
INLINE_EXPRESSION = re.compile(r"`(?:r|\{\w+\}) [^`]+`|\\Sexpr\{[^{}]*\}")

_SPELLED = re.compile(r"(?P<bound>[<≤>≥]?)=?(?P<value>-?\d+(?:\.\d+)?(?:[eE][-+]?\d{1,3})?)(?![\d.])(?P<unit>.*)")
_PRINTED = re.compile(r"(?:(?<![\w)])[-−])?(?<![\w.])(?:\d+(?:\.\d+)?|\.\d+)(?:[eE][-+]?\d{1,3})?")
_BEFORE_A_LABEL = re.compile(
    r"\b(?:fig|tab|eq|sec|chap|appendi|stud|experiment|model|hypothes|question|step|phase|wave)[a-z]*\.?"
    r"[\s~]+(?:[\d.]+(?:,| and| or| to|[-–]+) ?)*$|[_^]\{?-?$",
    re.IGNORECASE,
)
_AFTER_A_LABEL = re.compile(r"\W*(?:CI|CrI|confidence|credible)\b")
_CONTEXT = 140


@dataclass(frozen=True, slots=True)
class Figure:
    span: Span
    written: str
    value: Decimal
    bound: str
    is_percent: bool
    sentence: Span

    def reports(self, exact: Decimal) -> bool:
        """Whether it is that number, rounded. Without a sign it may be a size: "12 ms faster"."""
        exact = exact if self.value < 0 else abs(exact)
        if self.bound in ("<", "≤") and self.value < 1 and 0 <= exact <= self.value:
            return True  # A threshold, as in p < .001.
        digits = self.value.as_tuple()
        step = Decimal(1).scaleb(int(digits.exponent))
        return any(abs(exact * scale - self.value) <= step / 2 for scale in (1, 100)[: 1 + self.is_percent])


@dataclass(frozen=True, slots=True)
class Origin:
    """A number that the model has been shown."""

    value: Decimal
    place: str
    context: str

    def __str__(self) -> str:
        return f"{self.place}: “{self.context}”"


def figures_in(manuscript: Manuscript, within: Span) -> Iterator[Figure]:
    """Those in prose and formulas, but not labels such as "Table 2", nor any in a sentence that is marked."""
    text = manuscript.text
    for start, block in manuscript.placed():
        if not within.overlaps(Span(start, start + len(block.text))):
            continue
        formulas = (atom.span for atom in block.atoms if atom.kind is AtomKind.MATH)
        for offset, part in [
            (0, block.prose),
            *((span.start, _without_code(span.of(block.text))) for span in formulas),
        ]:
            for found, spelled, in_figures in numbers(part):
                span = found.shifted(start + offset)
                if not (in_figures and within.contains(span) and (parts := _SPELLED.fullmatch(spelled))):
                    continue
                if _is_label(text, span) or (offset and len(spelled) == 1):  # A formula's own 1 or 2.
                    continue
                sentence = sentences_around(text, span)
                if NEEDS_SOURCE not in text[sentence.start : sentence.end + len(NEEDS_SOURCE)]:
                    written = " ".join(found.of(part).replace(HIDDEN, "").split())
                    yield Figure(span, written, Decimal(parts["value"]), parts["bound"], parts["unit"] == "%", sentence)


def origins_in(text: str, place: str) -> Iterator[Origin]:
    """In a text that is no manuscript. "1,363" may be one number or two cells of a table, so it is both."""
    for line in text.splitlines():
        found = {(Span(*one.span()), one[0].replace("−", "-")) for one in _PRINTED.finditer(line)}
        found |= {(span, parts["value"]) for span, one, _ in numbers(line) if (parts := _SPELLED.fullmatch(one))}
        yield from (Origin(Decimal(value), place, _around(line, span)) for span, value in sorted(found))


def origins_stated(manuscript: Manuscript, place: str) -> Iterator[Origin]:
    for figure in figures_in(manuscript, Span(0, len(manuscript.text))):
        sentence = figure.sentence
        yield Origin(figure.value, place, _around(sentence.of(manuscript.text), figure.span.shifted(-sentence.start)))


def likeliest(figure: Figure, sentence: str, origins: Iterable[Origin]) -> Origin | None:
    """Of several that it could be, the one whose words are most like its sentence's; among equals, the first."""
    words = _words(sentence)
    fitting = (origin for origin in origins if figure.reports(origin.value))
    return max(fitting, key=lambda origin: len(words & _words(origin.context)), default=None)


def _is_label(text: str, span: Span) -> bool:
    before = text[max(0, span.start - 40) : span.start]
    return bool(_BEFORE_A_LABEL.search(before) or _AFTER_A_LABEL.match(text, span.end))


def _without_code(formula: str) -> str:
    return INLINE_EXPRESSION.sub(lambda found: HIDDEN * len(found[0]), formula)


def _around(line: str, span: Span) -> str:
    start = max(0, min(span.start - _CONTEXT // 2, len(line) - _CONTEXT))
    end = start + _CONTEXT
    return "…" * (start > 0) + " ".join(line[start:end].split()) + "…" * (end < len(line.rstrip()))


def _words(text: str) -> set[str]:
    return set(re.findall(r"[^\W\d_]{4,}", text.casefold()))
