from pathlib import Path

import pytest

from multilo_ls.core.edit import Revision
from multilo_ls.core.word_diff import word_edits
from multilo_ls.editing.rebase import Conflict, rebase


def merged(base, agent, writer):
    return rebase(Revision(Path("paper.md"), base, word_edits(base, agent)), writer).result


@pytest.mark.parametrize(
    ("writer", "result"),
    [
        ("Hello. The pond was deep today.\n", "Hello. The pond was shallow today.\n"),
        ("The lake was deep today.\n", "The lake was shallow today.\n"),
        ("The pond was very deep indeed today.\n", "The pond was very shallow indeed today.\n"),
        ("The pond was\r\ndeep today.\r\n", "The pond was\r\nshallow today.\r\n"),
        ("The pond was shallow today.\nMore.", "The pond was shallow today.\nMore."),
    ],
)
def test_typing_elsewhere_is_kept(writer, result):
    assert merged("The pond was deep today.\n", "The pond was shallow today.\n", writer) == result


@pytest.mark.parametrize(
    ("writer", "saying"),
    [
        ("The pond was deeper today.\n", 'now reads "The pond was deeper today."'),
        ("The pond had one deep corner.\n", "had one deep corner"),
        ("", 'removed "The pond was deep today."'),
    ],
)
def test_the_writers_words_stay_and_the_model_is_told(writer, saying):
    with pytest.raises(Conflict, match=saying):
        merged("The pond was deep today.\n", "The pond was shallow today.\n", writer)


def test_both_add_at_the_same_place():
    assert merged("One.", "One.\n\nAgent.", "One. Mine") == "One. Mine\n\nAgent."
    assert merged("One.\n", "# Agent\n\nOne.\n", "My One.\n") == "# Agent\n\nMy One.\n"


def test_an_edit_follows_a_paragraph_that_was_moved():
    one, two = "The first pond was deep.\n\n", "Then comes a much longer paragraph about all of the other lakes.\n\n"
    assert merged(one + two, one.replace("deep", "dry") + two, two + one) == two + one.replace("deep", "dry")


def test_new_lines_take_the_line_ends_that_the_writer_switched_to():
    assert merged("A b.\nC d.\n", "A b.\nNew\nlines. C d.\n", "A b.\r\nC d.\r\n") == "A b.\r\nNew\r\nlines. C d.\r\n"
