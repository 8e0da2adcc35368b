import re

from multilo_ls.manuscript.format import Format
from multilo_ls.manuscript.formats import LATEX, PLAIN_TEXT


def literal(text: str, syntax: Format) -> str:
    """A source's words, written so that they stay words in the manuscript."""
    if syntax is LATEX:
        return re.sub(r"[%&$#_{}]", r"\\\g<0>", re.sub(r"[\\^~]", " ", text))
    return text if syntax is PLAIN_TEXT else re.sub(r"[\\`*_@$#<\[\]]", r"\\\g<0>", text)
