import pytest
from hypothesis import given
from hypothesis import strategies as st

from multilo_ls.claims.claim import claims_in, sentence_at
from multilo_ls.manuscript.formats import LATEX, MARKDOWN
from multilo_ls.manuscript.manuscript import Manuscript
from tests.claims.checking import block_of


def check(text, *expected, name="paper.md"):
    """One expected text for each marker; None where it claims nothing of its source."""
    assert [claim.text if claim.group else None for claim in claims_in(block_of(text, name))] == list(expected)


def test_a_citation_covers_its_own_sentence():
    check("Cities are hot. Trees *cool* the\nstreets [@a]. People like them.", "Trees cool the streets.")


def test_a_citation_after_the_full_stop_covers_the_sentence_before():
    check("Trees cool the streets.[@a] People like them.", "Trees cool the streets.")
    check("Trees cool the streets. [@a] People like them.", "Trees cool the streets.")


def test_each_clause_has_its_own_citation():
    check(
        "Trees reduce summer heat [@a], whereas asphalt increases night temperatures [@b].",
        "Trees reduce summer heat.",
        "Asphalt increases night temperatures.",
    )


def test_a_list_item_keeps_the_start_of_its_sentence():
    check(
        "Trees are linked to benefits such as shade [@a], clean air [@b] and calm [@c].",
        "Trees are linked to benefits such as shade.",
        "Trees are linked to benefits such as clean air.",
        "Trees are linked to benefits such as calm.",
    )


def test_the_writers_own_conclusion_is_left_out():
    check("Trees reduce summer heat [@a], which is why we planted some.", "Trees reduce summer heat.")


@pytest.mark.parametrize(
    "text",
    [
        "@a found that trees cool the streets.",
        "However, earlier studies [@a] have shown that trees cool the streets.",
        "Lee et al. [-@a] found that trees cool the streets.",
        "According to @a, trees cool the streets.",
        "Our results agree with studies showing that trees cool the streets [@a].",
    ],
)
def test_a_report_claims_what_is_reported(text):
    check(text, "Trees cool the streets.")


@pytest.mark.parametrize(
    ("text", "claim"),
    [
        ("Our result contrasts with @a, who found that trees cool the streets.", "Trees cool the streets."),
        ("Unlike @a, who saw cooler streets under trees, we saw none.", "The authors saw cooler streets under trees."),
        ("It agrees with @a, in whose trials trees cooled streets.", "In their trials trees cooled streets."),
        ("Our results agree with a trial, which showed that trees cool streets [@a].", "Trees cool streets."),
    ],
)
def test_a_relative_clause_reports_the_source(text, claim):
    check(text, claim)


def test_the_writer_is_shown_a_formula_as_written():
    check(r"Trees cool streets by $\Delta_t^2$ each [@a].", r"Trees cool streets by $\Delta_t^2$ each.")


def test_a_denied_report_keeps_its_denial():
    check("Trials have not shown that trees cool streets [@a].", "Trials have not shown that trees cool streets.")


def test_a_narrative_citation_covers_the_rest_of_its_report():
    check(
        "@a found that trees cool the streets. They also showed that oaks work best. We doubt it.",
        "Trees cool the streets. Oaks work best.",
    )


@pytest.mark.parametrize(
    "text",
    [
        "See @a.",
        "For a review of street trees, see @a.",
        "Trees cool the streets [but see @a].",
        "Trees cool the streets (cf. @a).",
        "We fitted the models with lme4 [@a].",
        "Models were fitted using maximum likelihood [@a].",
        "All of the figures come from the R package ggplot2 [@a].",
        "Our results show a drop of 12% in heat [@a].",
        "Unlike @a, we found no cooling.",
        "Trees warmed the streets, contrary to @a.",
        "This finding is consistent with that of other reports [@a].",
        "[@a]",
    ],
)
def test_not_every_citation_claims_something(text):
    check(text, None)


@pytest.mark.parametrize(
    "text",
    [
        "We forget most of what we learn within a day.",
        "The death rate was estimated at 12% in China.",
        "It is hotter than the countryside at night.",
        "Most defects are found in old software.",
        "We have previously shown trees to cool streets.",
    ],
)
def test_a_claim_that_only_looks_like_the_writers_own_work(text):
    check(f"{text[:-1]} [@a].", text)


def test_the_reason_for_a_decision_is_a_claim():
    check("We chose oaks because oaks give the most shade [@a].", "Oaks give the most shade.")


def test_unlike_sets_one_source_apart():
    check("Unlike @a, @b found that trees warm the streets.", None, "Trees warm the streets.")


def test_neighbouring_markers_are_one_group():
    first, second = claims_in(block_of(r"Trees cool the streets \cite{a} and \cite{b,c}.", "paper.tex"))
    assert first.group == second.group == ("a", "b", "c")
    assert first.text == second.text == "Trees cool the streets."


def test_a_pointer_is_not_in_the_group():
    (claim,) = claims_in(block_of("Trees cool the streets [@a; see also @b; @c]."))
    assert claim.group == ("a",)


def test_a_footnote_that_only_cites_backs_the_sentence_before():
    check(r"Trees cool the streets.\footnote{\cite{a}.} People like them.", "Trees cool the streets.", name="a.tex")


def test_a_footnote_with_a_sentence_stands_alone():
    check(
        r"Trees\footnote{Oaks live for many hundred years \cite{a}.} cool the streets \cite{b}.",
        "Oaks live for many hundred years.",
        "Trees cool the streets.",
        name="a.tex",
    )


def test_a_claim_stays_in_its_list_item():
    check("- Cities are hot\n- Trees cool the streets [@a]\n", "Trees cool the streets.")


def test_the_span_is_the_words_of_the_claim():
    block = block_of("It is hot. Trees cool the streets [@a]. Good.")
    assert claims_in(block)[0].span.of(block.text) == "Trees cool the streets"


def test_the_sentence_at_the_cursor():
    block = block_of("It is hot. Trees *cool* streets. Good.")
    span, words = sentence_at(block, 13)
    assert (span.of(block.text), words) == ("Trees *cool* streets.", "Trees cool streets.")
    assert sentence_at(block_of("<!-- nothing -->"), 5) is None


PIECES = ["Trees are very cool", "They fell", " ", ". ", ", and ", "; ", "(", ")", "\n", "\n- ", "$x$", "\ud83d", "}"]


@given(
    st.lists(st.sampled_from([*PIECES, "[@a]", " @b ", r"\cite{a}", r"\citet{b}", r"\footnote{", "^["])).map("".join)
)
def test_every_marker_gets_a_claim_inside_its_block(text):
    for block in (*Manuscript.read(text, MARKDOWN).blocks, *Manuscript.read(text, LATEX).blocks):
        claims = claims_in(block)
        assert [claim.marker for claim in claims] == list(block.markers)
        assert all(0 <= claim.span.start <= claim.span.end <= len(block.text) for claim in claims)
