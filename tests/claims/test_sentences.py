import pytest
from hypothesis import given
from hypothesis import strategies as st

from multilo_ls.core.sentences import sentences


@pytest.mark.parametrize(
    "marked",
    [
        "Lee et al. (2020) agree.| So do we.",
        "Lee et al. found it.| It was shown by Kim et al.| They agree.",
        "See Fig. 3, Fig. S2 and p. 4.| Then stop.",
        "Cats vs. Dogs won, e.g. Rex.| Dr. Who lost.",
        "It grew in E. coli cells.| Mice do not.",
        "A line may\nwrap.| A heading|\n\nA blank line ends it.",
        "An emoji 😀 is one offset.| So is a lone \ud83d surrogate.| Done.",
        "A cell|\u2029Another cell",
    ],
)
def test_a_sentence_ends_where_a_reader_would_end_it(marked):
    text = marked.replace("|", "")
    assert [span.of(text) for span in sentences(text)] == [part.strip() for part in marked.split("|")]


@given(st.lists(st.sampled_from([*'aB1 .?!\n\r"()é😀\0\u2029\ud800', "et al."])).map("".join))
def test_no_word_is_lost_or_repeated(text):
    assert "".join("".join(span.of(text) for span in sentences(text)).split()) == "".join(text.split())
