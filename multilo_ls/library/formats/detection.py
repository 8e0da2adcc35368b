"""Tells formats by their content: databases give the name .ris or .txt to almost anything."""

import re
from pathlib import Path

SUFFIXES = {
    ".bib": "bibtex",
    ".bibtex": "bibtex",
    ".biblatex": "bibtex",
    ".ris": "ris",
    ".json": "csl_json",
    ".yaml": "csl_yaml",
    ".yml": "hayagriva",
    ".nbib": "medline",
    ".medline": "medline",
    ".enw": "endnote",
    ".ciw": "web_of_science",
    ".txt": None,
}
"""What a bibliography's name may end in, with the format that a new file of that name gets."""

_FIRST_RECORD = re.compile(
    r"""(?<![^\r\n])\ufeff?(?:
      (?P<bibtex>[ \t]*@[ \t]*[A-Za-z][\w-]*\s*[{(])
    | (?P<ris>[ \t]*(?i:TY)[ \t]{1,3}-\s)
    | (?P<medline>PMID[ ]?-[ ])
    | (?P<endnote>%0[ ][A-Z])
    | (?P<web_of_science>PT[ ][A-Z][ \t]*[\r\n])
    | (?P<csl_json>[ \t]*(?:\[\s*(?:\{|\]\s*\Z)|\{\s*"))
    | (?P<csl_yaml>references:|[ ]{0,4}-\s+[\w-]+:\s|[ ]{0,4}-[ ]\{)
    | (?P<hayagriva>[^\s%#][^\r\n]*:[ \t]*(?:[&#][^\r\n]*)?[\r\n]\s*[ \t][a-z-]+:\s|[\w:-]+:[ ]\{)
    )""",
    re.X,
)
_YAML = ("csl_yaml", "hayagriva")
_UNINDENTED_RECORD = re.compile(r"[\r\n](?:@[A-Za-z]+\{|TY  - |PMID- |PT [A-Z][\r\n])")
_CSL_FIELD = re.compile(r"""\b(?:date-parts|issued|container-title|family|citation-key)["']?\s*:""")
_CSL_TYPE = re.compile(r"""\btype["']?\s*:\s*["']?(?:article-\w+|paper-conference|book|chapter|thesis|webpage)\b""")
_HAYAGRIVA_TYPE = re.compile(
    r"""\btype:\s*["']?(?:article|book|chapter|anthos|thesis|report|web|blog|misc|proceedings|repository)\b""", re.I
)
_HEAD = 50_000
_BANNER = 400


def format_of(text: str) -> str | None:
    if not (first := _FIRST_RECORD.search(text)):
        return "bibtex" if re.search(r"@\w+\s*\{[^\s,]{0,200},", text) else None
    if first.lastgroup not in _YAML:
        return first.lastgroup
    # A database's banner can look like YAML, but YAML has no record of another format in its first column.
    if other := _UNINDENTED_RECORD.search(text):
        return format_of(text[other.start() :])
    return "csl_yaml" if re.search(r"^references:", text, re.M) else first.lastgroup


def is_bibliography(path: Path, text: str) -> bool:
    """For a file that no manuscript declares. Settings, data and notes share these suffixes, so it takes evidence."""
    suffix, head = path.suffix.lower(), text[:_HEAD]
    if suffix not in SUFFIXES:
        return False
    if suffix not in (".json", ".yaml", ".yml", ".txt"):
        return format_of(text) is not None
    if not (first := _FIRST_RECORD.search(head)):
        return False
    above = re.sub(r"(?:[%#]|//|```).*|---", "", head[: first.start()]).strip()
    has_title = bool(re.search(r"""\btitle["']?\s*[:=]""", head, re.I))
    match format_of(head):
        case "csl_json" | "csl_yaml":
            is_list = not above and not re.match(r'\s*\{(?!\s*"references")', head)
            return is_list and has_title and bool(_CSL_FIELD.search(head) or _CSL_TYPE.search(head))
        case "hayagriva":
            entry = re.split(r"[\r\n](?=\w)", head[first.start() :], maxsplit=1)[0]
            is_work = "title:" in entry and re.search(r"\b(?:date|serial-number|url|author):", entry)
            return suffix != ".txt" and not above and bool(is_work and _HAYAGRIVA_TYPE.search(entry))
        case "bibtex":
            return suffix == ".txt" and has_title and (not above or above.startswith("Scopus"))
        case _:
            return suffix == ".txt" and len(above) < _BANNER
