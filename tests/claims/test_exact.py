"""The exact checks need no model, so these run without one."""

import pytest

from multilo_ls.claims.exact.quotations import find_quotation
from tests.claims.checking import abstract, full_text, verdicts


@pytest.fixture(autouse=True)
def no_judge(empty_cache):
    pass


def check(text, sources, *expected, name="paper.md"):
    """Each expected mismatch is its kind, the words that it marks, and their replacement."""
    found = [mismatch for verdict in verdicts(text, sources, name=name) for mismatch in verdict.mismatches]
    assert [(mismatch.kind, mismatch.span.of(text), mismatch.replacement) for mismatch in found] == list(expected)


def stating(tmp_path, sentence):
    return {"a": full_text(tmp_path, "a", "", [sentence])}


@pytest.mark.parametrize(
    ("claimed", "stated"),
    [
        ("33%", "33.4 per cent"),
        ("a third of", "33% of"),
        ("one in four", "25%"),
        ("about 50,000", "48 600"),
        ("1.3 million", "1,312,000"),
        ("11.9 million", "11·9 million"),
        ("twelve", "12"),
        ("more than 30%", "34%"),
        ("0.5 g", "500 mg"),
        ("2 years", "24 months"),
        ("10 to 20%", "10% to 20%"),
        ("32.4%", "32%"),
        ("over 1,000", "5,700"),
        ("2 to 3 million", "2,000,000 to 3,000,000"),
        ("(p < 0.05)", "(p = 0.003)"),
    ],
)
def test_another_spelling_or_a_rounding_is_the_same_number(tmp_path, claimed, stated):
    check(f"The harvest lost {claimed} grain [@a].", stating(tmp_path, f"The harvest lost {stated} grain."))


@pytest.mark.parametrize(
    ("claimed", "stated", "wrong", "right"),
    [
        ("43%", "34%", "43", "34"),
        ("35%", "34%", "35", "34"),
        ("20%", "23%", "20", "23"),
        ("5 g", "5 mg", "5 g", "5 mg"),
        ("six weeks", "six months", "six weeks", "six months"),
        ("2,400 sacks", "1,200 sacks", "2,400", "1,200"),
        ("3 million", "1.3 million", "3 million", "1.3 million"),
        ("half of", "12% of", "half", "12%"),
        ("10 to 30%", "10 to 20%", "30", "20"),
        ("more than 40%", "more than 80%", "40", "80"),
    ],
)
def test_a_changed_number_or_unit_is_corrected(tmp_path, claimed, stated, wrong, right):
    sources = stating(tmp_path, f"The harvest lost {stated} grain.")
    check(f"The *harvest* lost {claimed} grain [@a].", sources, ("number", wrong, right))


def test_a_number_that_the_source_has_for_something_else(sources):
    text = "Hybrid work reduced resignations by 6% [@remote]."
    check(text, sources, ("number", "6", "33"))


def test_two_numbers_that_have_changed_places(tmp_path):
    sources = stating(tmp_path, "The harvest lost 12% of its wheat to rust. In the barn, mice ate 40% of the barley.")
    text = "The harvest lost 40% of its wheat to rust, and in the barn mice ate 12% of the barley [@a]."
    check(text, sources, ("number", "40", "12"), ("number", "12", "40"))


def test_a_range_may_span_the_sources_of_a_group(tmp_path):
    check("The harvest lost 9% to 42% grain [@a; @b].", stating(tmp_path, "The harvest lost 31% grain."))


def test_a_latex_percentage(sources):
    check(r"Hybrid work reduced resignations by 53\% \cite{remote}.", sources, ("number", "53", "33"), name="a.tex")


def test_a_figure_or_a_date_of_the_writers_is_no_quantity(sources):
    check("In 2021 hybrid work reduced resignations, as Table 4 shows [@remote].", sources)


@pytest.mark.parametrize(
    "quotation",
    [
        "“shade is the cheapest form of cooling”",
        '"Shade is the cheapest form of\ncooling,"',
        "“[s]hade is the cheapest … that a city can buy”",
        "“cool islands”",
    ],
)
def test_a_true_quotation(sources, quotation):
    check(f"It is said that {quotation} in summer [@trees].", sources)


def test_a_quotation_may_run_over_a_page(tmp_path):
    source = full_text(tmp_path, "a", "", ["Shade is the cheapest\n1 A note.", "Running head\nform of cooling."])
    check("It is said that “shade is the cheapest form of cooling” [@a, p. 101].", {"a": source})


def test_a_misquotation_is_corrected(sources):
    check(
        "It is said that “shade is the best form of cooling” [@trees].",
        sources,
        ("quotation", "shade is the best form of cooling", "shade is the cheapest form of cooling"),
    )


def test_an_invented_quotation_has_no_correction(sources):
    words = "every mayor owes voters an orchard"
    check(f"It is said that “{words}” [@trees].", sources, ("quotation", words, None))


def test_an_abstract_cannot_refute_a_quotation():
    check("It is said that “shade is the best form of cooling” [@trees].", {"trees": abstract("trees")})


@pytest.mark.parametrize("locator", ["p. 102", "pp. 101–2", "pp. 99, 102", "101f", "chap. 2", "sec. 2"])
def test_a_right_page_or_none(sources, locator):
    check(f"It is said that “shade is the cheapest form of cooling” [@trees, {locator}].", sources)


def test_a_page_goes_by_its_printed_number(sources):
    check("It is said that “shade is the cheapest form of cooling” [@trees, p. 2].", sources, ("page", "2", "102"))
    text = r"It is said that ``shade is the cheapest form of cooling'' \cite[p.~101]{trees}."
    check(text, sources, ("page", "101", "102"), name="a.tex")


def test_finding_a_quotation_gives_the_sources_own_spelling(sources):
    found = find_quotation("SHADE is the  cheapest form", sources["trees"])
    assert (found.text, found.page, found.label) == ("shade is the cheapest form", 2, "102")


@pytest.mark.parametrize("words", ["shade is … cooling", "were 24 °C cooler", "", "…"])
def test_a_near_quotation_is_not_found(sources, words):
    assert find_quotation(words, sources["trees"]) is None
