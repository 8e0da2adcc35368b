"""Inputs that once broke a parser, or kept it busy for minutes."""

import pytest

from tests.fuzz.targets import TARGETS

FOUND = [
    ("paper.md", "```{r}\n#| fig-cap: @a"),
    ("page.html", "<![\x10<"),
]
# At this length a parser that is quadratic, or that recurses, would not finish.
REPEATED = [
    ("paper.md", "---\ntitle: a\n", " ", "x"),
    ("paper.md", "", "[", "@a" + "](x)" * 1000),
    ("paper.md", "---\ntitle: ", "[", "\n---\n"),
    ("paper.tex", "", "\\[", ""),
    ("paper.tex", "", "\\added{", "}" * 20_000),
    ("paper.typ", "#f(", "\n ", ""),
    ("paper.typ", "", "@key2020 ", ""),
    ("refs.bib", "", "@string{a = a # a}\n", "@book{k, title = a}"),
    ("refs.bib", "", "}@a{", ""),
    ("refs.bib", "@book{k, title = ", "{", ""),
    ("refs.json", '[{"id": "a"}', "]", ""),
    ("refs.json", '[{"id": ', "[", ""),
    ("refs.yaml", "references:\n- id: ", "[", ""),
]


@pytest.mark.parametrize(("name", "text"), [*((name, sample) for name, (_, sample) in TARGETS.items()), *FOUND])
def test_what_must_hold_does(name, text):
    TARGETS[name][0](text)


@pytest.mark.parametrize(("name", "start", "unit", "end"), REPEATED, ids=lambda value: repr(value[:12]))
def test_a_long_repetition_is_read_to_its_end(name, start, unit, end):
    TARGETS[name][0](start + unit * (140_000 // len(unit)) + end)
