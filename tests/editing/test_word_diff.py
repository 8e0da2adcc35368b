from itertools import pairwise

from hypothesis import given, settings
from hypothesis import strategies as st

from multilo_ls.core.edit import Edit, apply_edits
from multilo_ls.core.word_diff import word_edits

texts = st.lists(st.sampled_from([*"ab1.,'- \n语", "\r\n", "the ", "cat", "\n\n", "\ud800", "🐸"])).map("".join)


def check(old, new, shown):
    marked = [Edit(edit.span, f"[{edit.span.of(old)}|{edit.text}]") for edit in word_edits(old, new)]
    assert apply_edits(old, marked) == shown


def test_words_and_numbers_stay_whole():
    check("It was larger, 3.14 m.", "It was largest, 3.15 m.", "It was [larger|largest], [3.14|3.15] m.")


def test_neighbouring_words_are_one_change():
    check("We saw two old frogs.", "We met three young frogs.", "We [saw two old|met three young] frogs.")


def test_an_added_sentence_is_not_scattered():
    check("Go. The dog ran.", "Go. The cat sat. The dog ran.", "Go. [|The cat sat. ]The dog ran.")
    check("A the end b", "X the start of the end c", "[A|X the start of] the end [b|c]")


def test_text_without_spaces():
    check("效果很大。", "效果很小。", "效果很[大|小]。")


def test_a_long_text_that_was_rewrapped_throughout():
    old = "".join(f"word{n} and the\n" for n in range(8_000))
    edits = word_edits(old, old.replace("\n", " "))
    assert {(edit.span.of(old), edit.text) for edit in edits} == {("\n", " ")}


@settings(max_examples=500)
@given(texts, texts, st.sampled_from(["", "Some line.\n" * 200]), texts, texts)
def test_the_edits_give_the_new_text(a, b, middle, c, d):
    old, new = a + middle + c, b + middle + d
    edits = word_edits(old, new)
    assert apply_edits(old, edits) == new
    assert all(one.span.end < other.span.start for one, other in pairwise(edits))
    assert not any(old[at - 1 : at + 1] == "\r\n" for edit in edits for at in (edit.span.start, edit.span.end) if at)
