from pathlib import Path

from multilo_ls.library import formats
from multilo_ls.library.assembly import assemble

BIBTEX = """@string{fn = "Field Notes"}

@article{alder2019,
  author = {Çalık, Deniz and van der Berg, Jo},
  title = {Pond depth in dry years},
  journal = fn,
  year = 2019,
  doi = {10.1000/pond},
}

@book{birch2020,
  author = {Birch, Sam},
  title = "Reed growth",
  year = {2020}
}
"""
RIS = """TY  - JOUR
ID  - alder2019
AU  - Çalık, Deniz
AU  - van der Berg, Jo
TI  - Pond depth in dry years
T2  - Field Notes
PY  - 2019
DO  - https://doi.org/10.1000/pond
ER  -

TY  - BOOK
ID  - birch2020
AU  - Birch, Sam
TI  - Reed growth
PY  - 2020
ER  -
"""
CSL_JSON = """[
  {
    "id": "alder2019",
    "type": "article-journal",
    "author": [{"family": "Çalık", "given": "Deniz"},
      {"non-dropping-particle": "van der", "family": "Berg", "given": "Jo"}],
    "title": "Pond depth in <i>dry</i> years",
    "container-title": "Field Notes",
    "issued": {"date-parts": [["2019"]]},
    "DOI": "10.1000/pond"
  },
  {
    "id": "birch2020",
    "type": "book",
    "author": [{"family": "Birch", "given": "Sam"}],
    "title": "Reed growth",
    "issued": {"raw": "2020"}
  }
]
"""
CSL_YAML = """---
references:
  - type: article-journal
    author:
      - {family: Çalık, given: Deniz}
      - {family: van der Berg, given: Jo}
    id: alder2019
    title: Pond [depth]{.nocase} in *dry* years
    container-title: Field Notes
    issued: 2019
    DOI: 10.1000/pond
  - id: "birch2020"
    type: book
    author: [{family: Birch, given: Sam}]
    title: Reed growth
    issued:
      - year: 2020
...
"""
HAYAGRIVA = """alder2019:
  type: Article
  author: ["Çalık, Deniz", "van der Berg, Jo"]
  title: Pond {depth} in dry years
  date: 2019
  serial-number:
    doi: 10.1000/pond
  parent:
    type: Periodical
    title: Field Notes

birch2020:
  type: book
  author: Birch, Sam
  title: {value: Reed growth}
  date: 2020
"""
MEDLINE = """PMID- 1
DP  - 2019
TI  - Pond depth in
      dry years
LID - 10.1000/pond [doi]
FAU - Çalık, Deniz
FAU - van der Berg, Jo
JT  - Field Notes

PMID- 2
DP  - 2020
BTI - Reed growth
FAU - Birch, Sam
"""
WEB_OF_SCIENCE = """FN Clarivate Analytics Web of Science
VR 1.0
PT J
AF Çalık, Deniz
   van der Berg, Jo
TI Pond depth in
   dry years
SO Field Notes
PY 2019
DI 10.1000/pond
ER

PT B
AU Birch, Sam
TI Reed growth
PY 2020
ER
EF
"""
WRITABLE = {"refs.bib": BIBTEX, "refs.ris": RIS, "refs.json": CSL_JSON, "refs.yaml": CSL_YAML, "refs.yml": HAYAGRIVA}
ENDNOTE = """%0 Journal Article
%T Pond depth in dry years
%A Çalık, Deniz
%A van der Berg, Jo
%J Field Notes
%D 2019
%R 10.1000/pond

%0 Book
%T Reed growth
%A Birch, Sam
%D 2020
"""
SAMPLES = WRITABLE | {"refs.nbib": MEDLINE, "savedrecs.txt": WEB_OF_SCIENCE, "scholar.enw": ENDNOTE}
"""The same two works in every format."""


def library_of(text, name="refs.bib"):
    return assemble([formats.read(text, Path(name))])


def facts(reference):
    return reference.type, reference.title, reference.authors, reference.year, reference.container, reference.doi
