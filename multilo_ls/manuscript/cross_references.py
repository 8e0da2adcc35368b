import re

# Quarto's prefixes take a hyphen; those of pandoc-crossref, Manubot and Typst's custom take a colon.
_PREFIXED = re.compile(
    r"(?:fig|tbl|tab|sec|eq|lst|thm|lem|cor|prp|cnj|def|exm|exr|sol|rem|alg|tip|nte|wrn|imp|cau|apx|supp\w*)[-:]"
    r"|(?:eqn|eqt|app|ch|chap|prop|ex|table|figure|section):",
    re.IGNORECASE,
)
ANY_WORD = "<any word>"
"""A label that stands for every key without a year, where a glossary makes labels that we can't see."""


def looks_like_cross_reference(key: str) -> bool:
    return bool(_PREFIXED.match(key))
