"""What the reader knows of LaTeX's vocabulary."""

import re

CITE = re.compile(
    r"(?:paren|foot|smart|auto|super|text|full|footfull|note|pnote|fnote|no|short|mask|online|inline|side"
    r"|new|name|yr|up|possessive)?cite"
    r"(?:s|p|t|alt|alp|num|n|np|a|anp|asnoun|[tp]alias|(?:full)?author(?:np)?|year(?:par|np)?|date|title|url"
    r"|poss|affixed|(?:author)?online|field|list|meta)?"
    r"|footcitetexts?|(?:p|f|ft|s|t|a)?volcites?|(?:foreign|hyphen)?(?:text|block|display)cquote|bibentry|defcitealias",
    re.IGNORECASE,
)
NARRATIVE_CITE = re.compile(
    r"textcites?|tvolcites?|(?:short|full|mask)?cite(?:t|alt|a|asnoun|author|talias)|citeN"
    r"|(?:new|name|possessive)cite|cite(?:poss|(?:author)?online)",
    re.IGNORECASE,
)
SILENT_CITE = re.compile(
    r"nocite\w*|fullcite|bibentry|defcitealias|cite(?:title|url|date|year|field|list)", re.IGNORECASE
)

HEADING_LEVELS = {
    name: level
    for level, name in enumerate(["part", "chapter", "section", "subsection", "subsubsection", "paragraph"], start=1)
}

MATH_ENVIRONMENT = re.compile(
    r"(?:equation|align|alignat|flalign|gather|multline|eqnarray|displaymath|math|dmath|IEEEeqnarray)\*?"
)
VERBATIM_ENVIRONMENT = re.compile(
    r"(?:\w*[Vv]erbatim|\w+Code|lstlisting|tcblisting|minted|filecontents|(?:py|lua)code|Sinput|Soutput|LTXexample)\*?"
)

CROSS_REFERENCES = frozenset(
    {"ref", "eqref", "pageref", "autoref", "Autoref", "nameref", "cref", "Cref", "vref", "Vref", "cpageref", "subref"}
)
STYLES = frozenset(
    {"emph", "textit", "textbf", "textsc", "textrm", "textsf", "textsl", "textup", "textnormal", "underline", "mbox"}
    | {"em", "it", "bf", "itshape", "bfseries", "enquote", "textquote", "textsuperscript", "textsubscript", "newblock"}
)
BREAKS = frozenset({"\\", "item", "par", "newline", "newpage", "clearpage", "hline", "maketitle"})
SET_APART = frozenset({"caption", "title", "author", "abstract", "keywords", "epigraph"})
NOTES = frozenset({"footnote", "footnotetext", "sidenote", "marginnote", "marginpar", "endnote", "thanks"})

SETTINGS = {
    **dict.fromkeys(["includegraphics", "vspace", "hspace", "index", "color", "textcolor", "colorbox"], 1),
    **dict.fromkeys(["bibliographystyle", "pagestyle", "hypersetup", "graphicspath", "email"], 1),
    **dict.fromkeys(["setlength", "addtolength", "setcounter", "multicolumn", "resizebox"], 2),
}
"""Commands whose first braced arguments are not prose, with how many."""
