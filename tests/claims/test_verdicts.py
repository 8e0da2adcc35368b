"""Claim Check with the real judge."""

import pickle

import pytest

from multilo_ls.claims.evidence import passages_for
from multilo_ls.library.source import Source
from tests.claims.checking import abstract, full_text, verdicts
from tests.claims.papers import CLAIMS, PAPERS

pytestmark = pytest.mark.usefixtures("judge")


def check(text, sources, *expected):
    """For each citation its label, or the reason why it is unverified."""
    assert [verdict.reason or verdict.label for verdict in verdicts(text, sources)] == list(expected)


@pytest.mark.parametrize(("label", "text"), [(label, text) for label, texts in CLAIMS.items() for text in texts])
def test_ordinary_prose(sources, label, text):
    check(text, sources, label)


def test_a_verdict_shows_the_passage_with_its_page(sources):
    (verdict,) = verdicts("Broadleaf trees provide more cooling than conifers [@trees].", sources)
    best = verdict.evidence[0]
    assert (best.text, best.page, best.label) == ("Broadleaf species cooled the air more than conifers did.", 2, "102")
    assert all(passage.text in PAPERS["trees"][1][passage.page - 1] for passage in verdict.evidence)
    assert (verdict.read, verdict.explanation) == ("full text", "trees says this in its full text.")
    assert pickle.loads(pickle.dumps(verdict)) == verdict


def test_a_comparison_that_is_turned_round_is_no_contradiction(sources):
    (verdict,) = verdicts("Conifers provide less cooling than broadleaf trees [@trees].", sources)
    assert not verdict.label.is_warning


def test_a_source_without_text():
    check("Trees cool the streets [@bare; @absent].", {"bare": Source("bare", "Trees", "")}, "no-text", "no-text")


def test_silence_is_weak_only_in_a_full_text(sources):
    text = "Street trees lower the electricity bills of nearby homes [@trees]."
    check(text, sources, "weak")
    check(text, {"trees": abstract("trees")}, "abstract-only")


@pytest.mark.parametrize(
    "notes", ["_eprint: https://doi.org/10.1000/182", "Publisher: Example University Press\nPMID: 12", "No abstract."]
)
def test_a_reference_managers_bookkeeping_is_no_text(notes):
    check("Trees cool the streets [@a].", {"a": Source("a", "Oaks", "", notes=notes)}, "no-text")


def test_a_topical_paragraph_does_not_hide_a_plainly_wrong_source():
    text = "Street trees cool cities in summer [@trees]. Coral reefs bleach when the sea warms [@trees]."
    check(text, {"trees": abstract("trees")}, "supported", "unrelated")


def test_the_writers_notes_are_read():
    source = Source("a", "Oaks", "", notes="Oaks shade more of the pavement than limes do.")
    (verdict,) = verdicts("Oaks give more shade than limes [@a].", {"a": source})
    assert (verdict.label, verdict.read) == ("supported", "notes")


def test_a_group_with_an_unread_member_is_never_weak(sources):
    check("Music lessons always cause higher mathematics grades [@music; @unread].", sources, "undecided", "no-text")


def test_each_member_of_a_group_carries_a_part(sources):
    text = "Hybrid work reduces resignations and small patches are reviewed faster [@remote; @review]."
    check(text, sources, "supported", "supported")


def test_a_stranger_in_a_group_is_still_unrelated(sources):
    check("Hybrid work reduces resignations [@remote; @ports].", sources, "supported", "unrelated")


def test_a_number_may_be_another_members(sources, tmp_path):
    other = full_text(tmp_path, "other", "Hybrid work", ["Hybrid work reduced resignations by 12%."])
    found = verdicts("Hybrid work reduced resignations by 12% [@remote; @other].", sources | {"other": other})
    assert [verdict.label for verdict in found] == ["unverified", "supported"]


def test_a_number_that_the_source_lacks_is_never_supported(sources):
    (verdict,) = verdicts("Dutch ships carried most of the Baltic grain, some 70% [@ports].", sources)
    assert verdict.label != "supported"


def test_the_rest_of_a_report_is_checked(sources):
    check(
        "@remote found that hybrid work cut resignations. They also saw it lower job satisfaction.",
        sources,
        "contradicted",
    )


def test_unlike_is_no_contradiction(sources):
    check("Unlike @remote, we found that hybrid work increased resignations.", sources, "no-claim")


@pytest.mark.parametrize(
    "text",
    [
        "Straßenbäume kühlen die Stadt im Sommer [@trees].",
        "Les arbres rafraîchissent les rues en été [@trees].",
        "Los árboles enfrían las calles en verano [@trees].",
        "Drzewa obniżają temperaturę ulic latem [@trees].",
        "Деревья охлаждают улицы летом [@trees].",
        "行道树可以降低夏季街道的气温 [@trees]。",
    ],
)
def test_another_language_is_not_judged(sources, text):
    check(text, sources, "language")


def test_a_source_in_another_language_is_not_judged():
    source = Source("a", "Bäume", "", abstract="Die Bäume kühlen die Straßen und sind für eine Stadt sehr wichtig.")
    check("Trees cool the streets [@a].", {"a": source}, "language")


def test_a_paraphrase_on_the_wrong_page(sources):
    (verdict,) = verdicts("Broadleaf trees cool the air more than conifers [@trees, p. 101].", sources)
    assert [(mismatch.kind, mismatch.replacement) for mismatch in verdict.mismatches] == [("page", "102")]


def test_a_passage_that_cites_someone_else(sources):
    (verdict,) = verdicts("Paved surfaces release stored heat at night [@trees].", sources)
    assert (verdict.label, [mismatch.kind for mismatch in verdict.mismatches]) == ("supported", ["second-hand"])


def test_a_list_of_references_is_no_evidence(tmp_path):
    pages = [*PAPERS["trees"][1], "References\nLee, A. (2019). Hybrid work reduces resignations."]
    assert not any(
        "Hybrid" in passage.text for passage in passages_for("Hybrid work", full_text(tmp_path, "a", "", pages), 50)
    )


def test_half_a_character_does_no_harm(sources):
    (verdict,) = verdicts("Hybrid work reduces resignations \ud83d [@remote].", sources)
    assert "resignations" in verdict.evidence[0].text
