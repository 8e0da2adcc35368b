from pathlib import PurePath

from multilo_ls.manuscript.format import Format
from multilo_ls.manuscript.latex.format import Latex
from multilo_ls.manuscript.markdown.format import Markdown, PlainText
from multilo_ls.manuscript.typst.format import Typst

MARKDOWN, PLAIN_TEXT, LATEX, TYPST = Markdown(), PlainText(), Latex(), Typst()

_BY_SUFFIX: dict[str, Format] = {
    **dict.fromkeys([".md", ".markdown", ".mdown", ".pandoc", ".qmd", ".rmd"], MARKDOWN),
    **dict.fromkeys([".tex", ".ltx", ".latex", ".rnw", ".rtex"], LATEX),
    ".typ": TYPST,
    ".txt": PLAIN_TEXT,
}
LATEX_SUPPORT = frozenset({".sty", ".cls", ".def", ".cfg", ".inc", ".bbl"})
"""Files that a LaTeX document reads, and that are no part of its prose."""


def format_of(path: PurePath) -> Format | None:
    return _BY_SUFFIX.get(path.suffix.lower())
