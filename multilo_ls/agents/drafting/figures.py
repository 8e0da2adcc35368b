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
_TYPESET = re.compile(
    r"(?P<digits>\d+(?:(?:\\,|\{,\}|\.)\d+)*)"
    r"(?:\s*(?:×|x|·|\\?times|\\cdot)\s*10(?P<power>\^[{(]?[-−]?\d{1,3}[})^]?|⁻?[⁰¹²³⁴⁵⁶⁷⁸⁹]{1,3}))?"
)
_UNRAISED = str.maketrans("⁻−⁰¹²³⁴⁵⁶⁷⁸⁹", "--0123456789")
_POWERS = {"%": 2, "thousand": -3, "million": -6, "billion": -9}
_CONTEXT = 140


@dataclass(frozen=True, slots=True)
class Figure:
    span: Span
    written: str
    value: Decimal
    bound: str
    unit: str
    sentence: Span

    def reports(self, exact: Decimal) -> bool:
        """Whether it is that number, rounded. Without a sign it may be a size: "12 ms faster"."""
        exact = exact if self.value < 0 else abs(exact)
        if self.bound in ("<", "≤") and self.value < 1 and 0 <= exact <= self.value:
            return True  # A threshold, as in p < .001.
        step = Decimal(1).scaleb(int(self.value.as_tuple().exponent))
        return any(abs(one - self.value) <= step / 2 for one in (exact, exact.scaleb(_POWERS.get(self.unit, 0))))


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
    for start, part, is_formula in _stretches(manuscript, within):
        for found, spelled, in_figures in numbers(part):
            span = found.shifted(start)
            if not (in_figures and within.contains(span) and (parts := _SPELLED.fullmatch(spelled))):
                continue
            if _is_label(text, span) or (is_formula and len(spelled) == 1):  # A formula's own 1 or 2.
                continue
            sentence = sentences_around(text, span)
            if NEEDS_SOURCE not in text[sentence.start : sentence.end + len(NEEDS_SOURCE)]:
                written = " ".join(found.of(part).replace(HIDDEN, "").split())
                yield Figure(span, written, Decimal(parts["value"]), parts["bound"], parts["unit"], sentence)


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


def _stretches(manuscript: Manuscript, within: Span) -> Iterator[tuple[int, str, bool]]:
    """Each block's prose and each formula, with its offset, and whether it is a formula."""
    for start, block in manuscript.placed():
        if within.overlaps(Span(start, start + len(block.text))):
            yield start, _respelled(block.text, block.prose), False
            for span in (atom.span for atom in block.atoms if atom.kind is AtomKind.MATH):
                formula = span.of(block.text)
                masked = INLINE_EXPRESSION.sub(lambda found: HIDDEN * len(found[0]), formula)
                yield start + span.start, _respelled(formula, masked.replace("\\%", f"{HIDDEN}%")), True


def _respelled(text: str, masked: str) -> str:
    r"""With "1{,}200" as "1,200" and "3 \times 10^{-5}" as "3e-5", and everything else in its place."""
    for found in _TYPESET.finditer(text):
        digits, power = re.sub(r"\\,|\{,\}", ",", found["digits"]), (found["power"] or "").translate(_UNRAISED)
        if (
            masked[found.start()] == found[0][0]
            and (plain := digits + f"e{power.strip('^{}()')}" * bool(power)) != found[0]
        ):
            masked = masked[: found.start()] + plain.ljust(len(found[0]), HIDDEN) + masked[found.end() :]
    return masked


def _around(line: str, span: Span) -> str:
    start = max(0, min(span.start - _CONTEXT // 2, len(line) - _CONTEXT))
    end = start + _CONTEXT
    return "…" * (start > 0) + " ".join(line[start:end].split()) + "…" * (end < len(line.rstrip()))


def _words(text: str) -> set[str]:
    return set(re.findall(r"[^\W\d_]{4,}", text.casefold()))
