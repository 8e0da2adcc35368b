"""BibTeX and BibLaTeX."""

import re
from collections.abc import Mapping, Sequence
from pathlib import Path

from multilo_ls.core.edit import Edit
from multilo_ls.core.finding import Finding, Severity
from multilo_ls.core.reference import Reference
from multilo_ls.core.span import Span
from multilo_ls.library.formats.appending import at_end
from multilo_ls.library.formats.bibtex_names import read_names, write_names
from multilo_ls.library.formats.bibtex_syntax import Entry, entries
from multilo_ls.library.formats.file_field import read_files, write_files
from multilo_ls.library.formats.reading import Mention, Reading, date_fields, iso_date, tidy, variables_of
from multilo_ls.library.formats.tex import from_tex, to_tex
from multilo_ls.library.words import composed

# In both tables the first name is the one that is written.
_TYPES = {
    "article-journal": "article periodical",
    "book": "book mvbook collection mvcollection proceedings mvproceedings reference manual",
    "chapter": "incollection inbook bookinbook inreference book_section",
    "paper-conference": "inproceedings conference",
    "thesis": "phdthesis mastersthesis thesis",
    "report": "techreport report",
    "manuscript": "unpublished",
    "pamphlet": "booklet",
    "webpage": "online electronic www web_page",
    "article-magazine": "magazine_article",
    "article-newspaper": "newspaper_article",
    "dataset": "dataset",
    "software": "software",
    "patent": "patent",
    "xdata": "xdata",
}
_FIELDS = {
    "container-title": "journal journaltitle booktitle",
    "issue": "number issue",
    "page": "pages eid",
    "genre": "type",
    "collection-title": "series",
    "event-title": "eventtitle",
    "publisher": "publisher school institution organization",
    "publisher-place": "address location city",
    "language": "language langid",
    "keyword": "keywords",
    "annote": "annote annotation comment review",
    "URL": "url link",
}
_SAME_NAME = "title volume edition version ISBN ISSN PMID PMCID DOI abstract note"
_FIELDS |= {name: name.lower() for name in _SAME_NAME.split()}
_TYPE_OF = {name: kind for kind, names in _TYPES.items() for name in names.split()}
_VARIABLE_OF = {
    name: (variable, rank) for variable, names in _FIELDS.items() for rank, name in enumerate(names.split())
}
_IN_BIBTEX = {"article-magazine": "article", "article-newspaper": "article"}
_IN_BIBTEX |= dict.fromkeys(("webpage", "dataset", "software", "patent"), "misc")
_NAMING_KEYS = ("crossref", "xdata", "xref", "related", "entryset")


def read(text: str, path: Path, macros: Mapping[str, str]) -> Reading:
    reading, known = Reading(path), dict(macros)
    for entry in entries(text, known):
        key = composed(entry.key.of(text))
        if entry.fault:
            reading.broken(entry.key, key, entry.fault)
        if entry.type == "string" or not (key or entry.fields):
            continue
        if not key:
            message = "This entry has no key, so BibTeX can't cite it. It is in the library under a key made for it."
            reading.findings.append(Finding(path, entry.key, Severity.INFO, "missing-key", message))
        _add(reading, key, entry)
        for name in _NAMING_KEYS:
            if name in entry.places:
                named = re.compile(r'[^\s,{}"]+').finditer(text, *entry.places[name])
                reading.mentions += [
                    Mention(composed(k[0]), path, Span(*k.span()), name, entry.key.start) for k in named
                ]
    reading.macros = {name: value for name, value in known.items() if macros.get(name) != value}
    return reading


def append(text: str, references: Sequence[Reference]) -> list[Edit]:
    is_biblatex = bool(re.search(r"^\s*(?:journaltitle|date)\s*=", text, re.I | re.M))
    return [at_end(text, "\n".join(_written(reference, is_biblatex) for reference in references))]


def _add(reading: Reading, key: str, entry: Entry) -> None:
    get = entry.fields.get
    stated = sorted([(_VARIABLE_OF[name], tex) for name, tex in entry.fields.items() if tex and name in _VARIABLE_OF])
    variables = {name: _verbatim(tex) if name in ("URL", "DOI") else from_tex(tex) for (name, _), tex in stated[::-1]}
    if subtitle := get("subtitle"):
        variables["title"] = f"{variables.get('title', '')}: {from_tex(subtitle)}"
    if "page" in variables:
        variables["page"] = variables["page"].replace("–", "-")
    if "URL" not in variables and (address := re.search(r"https?://[^\s{}]+", get("howpublished", ""))):
        variables["URL"] = _verbatim(address[0])
    elif "container-title" not in variables:
        variables["container-title"] = from_tex(get("howpublished", ""))
    if eprint := get("eprint") or get("arxivid"):
        archive = (get("eprinttype") or get("archiveprefix") or "arxiv").lower()
        if archive in ("pubmed", "pmid"):
            variables["PMID"] = tidy(eprint)
        variables["arxiv"] = f"{archive}:{eprint}"
    if entry.type == "mastersthesis":
        variables.setdefault("genre", "Master's thesis")
    reading.add(
        key,
        entry.key,
        variables,
        type=_TYPE_OF.get(entry.type, "document"),
        authors=read_names(get("author", "")),
        editors=read_names(tex) if (tex := get("editor")) else (),
        files=read_files(tex) if (tex := get("file") or get("pdf") or get("local-url")) else (),
        aliases=tuple(composed(tex).replace(",", " ").split()) if (tex := get("ids")) else (),
        **(date_fields(get("date", "")) or date_fields(get("year", ""), get("month", ""))),
    )


def _verbatim(tex: str) -> str:
    return tidy(re.sub(r"\\url|\\(?=[_%&#~$])|[{}]", "", tex))


def _written(reference: Reference, is_biblatex: bool) -> str:
    kind = _TYPES.get(reference.type, "misc").split()[0]
    if not is_biblatex or "_" in kind:
        kind = _IN_BIBTEX.get(reference.type, kind)
    fields = {"author": write_names(reference.authors), "editor": write_names(reference.editors)}
    names = {variable: spellings.split()[0] for variable, spellings in _FIELDS.items()} | {
        "container-title": {"article": "journal", "misc": "howpublished"}.get(kind, "booktitle"),
        "publisher": {"phdthesis": "school", "techreport": "institution"}.get(kind, "publisher"),
        "number": "number",
    }
    for variable, value in variables_of(reference).items():
        fields.setdefault(names[variable], _field(variable, value))
    if is_biblatex:
        fields["date"] = iso_date(reference)
    else:
        fields |= {"year": str(reference.year or ""), "month": str(reference.month or "")}
    if reference.arxiv:
        fields |= {"eprint": reference.arxiv, "archiveprefix": "arXiv"}
    fields["file"] = write_files(reference.files)
    lines = "".join(f"  {name} = {{{value}}},\n" for name, value in fields.items() if value)
    return f"@{kind}{{{reference.key},\n{lines}}}\n"


def _field(variable: str, value: str) -> str:
    if variable in ("URL", "DOI"):
        return re.sub(r"[\\{}]", lambda character: f"%{ord(character[0]):02X}", value)
    if variable == "title":  # A style would turn "DNA" into "dna".
        pieces = value.split(" ")
        return " ".join(f"{{{to_tex(p)}}}" if any(map(str.isupper, p[1:])) else to_tex(p) for p in pieces)
    return re.sub(r"(?<=\d)-(?=\d)", "--", to_tex(value)) if variable == "page" else to_tex(value)
