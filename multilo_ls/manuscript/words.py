from multilo_ls.core.span import Span
from multilo_ls.manuscript.block import plain
from multilo_ls.manuscript.manuscript import Manuscript


def count_words(manuscript: Manuscript, span: Span) -> int:
    """As a reader would: without markup, comments, code or citation markers."""
    prose = "".join(block.prose for block in manuscript.blocks)
    return sum(any(map(str.isalnum, word)) for word in plain(span.of(prose)).split())
