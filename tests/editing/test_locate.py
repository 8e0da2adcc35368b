import pytest

from multilo_ls.core.edit import apply_edits
from multilo_ls.core.problem import Problem
from multilo_ls.editing.locate import plan_edit
from tests.shared_data import cases


def check_edit(before, old, new, after):
    assert apply_edits(before, plan_edit(before, old, new)[1]) == after


def check_refused(before, old, *saying):
    with pytest.raises(Problem) as refusal:
        plan_edit(before, old, "anything")
    for words in saying:
        assert words in str(refusal.value)


@pytest.mark.parametrize("case", cases("edits"))
def test_faults_that_were_reported_against_peers(case):
    (text,), expect = case["files"].values(), case["expect"]
    if expect["result"] is None:
        check_refused(text, expect["old"], "2 places")
    else:
        check_edit(text, expect["old"], expect["new"], expect["result"])


def test_only_the_changed_word_is_edited():
    span, (edit,) = plan_edit("So the effect was large here.", "the effect was large", "the effect was small")
    assert (span.start, span.end, edit.span.start, edit.text) == (3, 23, 18, "small")


@pytest.mark.parametrize(
    ("before", "old", "new", "after"),
    [
        ("It was very\nlarge in both.\n", "was very large", "was large", "It was\nlarge in both.\n"),
        ("It was\nvery large in both.\n", "was very large", "was large", "It was\nlarge in both.\n"),
        ("It was very\nlarge in both.\n", "was very large in", "was quite big in", "It was quite\nbig in both.\n"),
        ("One two\nthree four.\n", "One two\nthree four", "One two three five", "One two\nthree five.\n"),
        ("One two three four.\n", "One two three four", "One two\nthree five", "One two three five.\n"),
        ("One two three four.\n", "One two\nthree four", "One big\nnew three four", "One big new three four.\n"),
        ("A b\n%\n\\x c d.\n", "A b %\n\\x c d", "Z b % \\x\nc d", "Z b\n%\n\\x c d.\n"),
        ("One a.\nTwo b.\n", "Two b.", "Two b.\nThree c.", "One a.\nTwo b.\nThree c.\n"),
        ("> One two\n> three four.\n", "two three four", "two three five", "> One two\n> three five.\n"),
        ("- One two\n  three four\n", "two three four", "two three five", "- One two\n  three five\n"),
        ("One two\rthree.\r", "two three.", "two three.\n\nFour.", "One two\rthree.\r\rFour.\r"),
    ],
)
def test_an_edit_keeps_the_wrapping(before, old, new, after):
    check_edit(before, old, new, after)


@pytest.mark.parametrize(
    ("before", "old", "new", "after"),
    [
        ("One.\nTwo.\n", "One.\nTwo.", "One. Two.", "One. Two.\n"),
        ("One. Two a.\r\n", "One. Two a.", "One.\n\nTwo b.", "One.\r\n\r\nTwo b.\r\n"),
        ("One.\n\nTwo a.\n", "One.\n\nTwo a.", "One. Two b.", "One. Two b.\n"),
        ("Use: - a - b\n", "Use: - a - b", "Try:\n- a\n- b", "Try:\n- a\n- b\n"),
        ("It is so deep.\n", "is so deep", "is % ask\ndeep", "It is % ask\ndeep.\n"),
        ("Two  spaces.\n", "Two  spaces", "Two spaces", "Two spaces.\n"),
        ("In 2018-2019 we met.", "2018-2019 we met", "2018–2019 we left", "In 2018–2019 we left."),
        ("A “b” c", "“b”", '"b"', 'A "b" c'),
    ],
)
def test_a_change_of_layout_that_is_meant_is_made(before, old, new, after):
    check_edit(before, old, new, after)


@pytest.mark.parametrize(
    ("before", "old", "new", "after"),
    [
        (
            "The “ring”—10\u00a0m—is old.",
            'The "ring"--10 m--is old',
            'The "ring"--10 m--is new',
            "The “ring”—10\u00a0m—is new.",
        ),
        ("The “ring” is old.", "The “ring” is old", 'The "ring" is new', "The “ring” is new."),
        (
            "See Table~1 and ``rings''.",
            'See Table 1 and "rings"',
            'Read Table 1 and "rings"',
            "Read Table~1 and ``rings''.",
        ),
        ("It’s here and is not far.", "is not far", "isn't far", "It’s here and isn’t far."),
        ("A “ring” is old.", "is old", 'is a "relic"', "A “ring” is a “relic”."),
        (
            "In 2018–2019 we saw many old frogs.",
            "In 2018-2019 we saw many old frogs",
            "We saw many old frogs in 2018-2019",
            "We saw many old frogs in 2018–2019.",
        ),
        ("A cafe\u0301 is old.", "café is old", "café is new", "A cafe\u0301 is new."),
        ("A hy\u00adphen is old…", "hyphen is old...", "hyphen is new...", "A hy\u00adphen is new…"),
        ("A “ring” is old.", "is old", 'is `kind("a")`', 'A “ring” is `kind("a")`.'),
    ],
)
def test_an_edit_keeps_the_typography(before, old, new, after):
    check_edit(before, old, new, after)


@pytest.mark.parametrize(
    ("before", "old", "new", "after"),
    [
        ("One. Two. Three.\n", "Two. ", "", "One. Three.\n"),
        ("One. Two.\nThree.\n", "Two. ", "", "One.\nThree.\n"),
        ("One.\r\n\r\nTwo.\r\n\r\nThree.\r\n", "Two.\n\n", "", "One.\r\n\r\nThree.\r\n"),
        ("One.\n", "One.\n", "Two.", "Two.\n"),
        ("One.", "One.\n", "Two.\n", "Two."),
        ("", "", "# Title\n", "# Title\n"),
    ],
)
def test_white_space_at_the_ends(before, old, new, after):
    check_edit(before, old, new, after)


def test_a_whole_word_wins_over_part_of_one():
    check_edit("The rate of the rat.", "rat", "vole", "The rate of the vole.")


def test_an_exact_match_does_not_hide_a_loose_one():
    check_refused("It was\nsmall.\n\nIt was small.\n", "It was small.", "2 places", "line 1", "line 4")


def test_overlapping_matches_are_two():
    check_refused("very very very", "very very", "2 places")


def test_no_match_shows_what_is_nearest():
    text = "# Ponds\n\nWe left early. The survey covered every pond. It rained.\n"
    check_refused(text, "The study covered each pond.", "line 3", "The survey covered every pond.")
    check_refused(text, "Quantum 12345", "Nothing like it")
    check_refused(text, " ", "is empty")
    check_refused(text, "pond " * 20_000, "a few paragraphs")
