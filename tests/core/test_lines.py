from hypothesis import given
from hypothesis import strategies as st

from multilo_ls.core.lines import LineIndex
from multilo_ls.core.span import Span

texts = st.text("a\r\n\f\u2028", max_size=8)


@given(texts, texts, texts, texts)
def test_an_edited_index_equals_a_new_one(before, old, new, after):
    edited = LineIndex(before + old + after).edited(Span(len(before), len(before + old)), new)
    fresh = LineIndex(before + new + after)
    assert edited.text == fresh.text
    assert [edited.span(line) for line in range(34)] == [fresh.span(line) for line in range(34)]
