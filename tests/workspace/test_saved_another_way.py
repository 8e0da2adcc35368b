"""A file reads the same however it was saved, or the message names the cause."""

import unicodedata

import pytest

FILES = {
    "a.md": "---\nbibliography: [réfs.bib, b.ris, c.json, d.yaml]\n---\n\n“Thé” [@émery; @ris; @json; @yaml; @gone].\n",
    "b.tex": "% \\cite{no}\n\\input{thé}\n\\bibliography{réfs}\n",
    "thé.tex": "Café \\cite{émery,\n gone}.\n",
    "c.typ": '= Thé <thé>\n// @no\n@thé: café @émery @haya @gone.\n#bibliography(("réfs.bib", "e.yml"))\n',
    "réfs.bib": "@book{émery,\n  author = {Émery, Zoë},\n  title = {L’étang},\n  year = 2001\n}\n",
    "b.ris": "TY  - BOOK\nID  - ris\nTI  - Le café\nAU  - Émery, Zoë\nER  - \n",
    "c.json": '[\n  {"id": "json", "title": "Le thé"}\n]\n',
    "d.yaml": "references:\n- id: yaml\n  title: La forêt\n",
    "e.yml": "haya:\n  type: book\n  title: L’île\n",
}
SAVED = {
    "BOM": lambda text: text.encode("utf-8-sig"),
    "CRLF": lambda text: text.replace("\n", "\r\n"),
    "UTF-16": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "UTF-16 BE": lambda text: f"\ufeff{text}".encode("utf-16-be"),
    "Windows-1252": lambda text: text.encode("cp1252"),
    "decomposed": lambda text: unicodedata.normalize("NFD", text),
    "no last line end": str.rstrip,
}
MANUSCRIPTS = [name for name in FILES if name.endswith(("md", "tex", "typ"))]
BIBLIOGRAPHIES = [name for name in FILES if name not in MANUSCRIPTS]


def check(folder, files):
    folder.write(files)
    report = folder.report()
    keys = [unicodedata.normalize("NFC", one["key"]) for one in report["citations"]]
    assert keys == ["émery", "ris", "json", "yaml", "gone", "émery", "haya", "gone", "émery", "gone"]
    assert [(one["code"], one["key"], one["line"]) for one in report["findings"]] == [
        ("unknown-key", "gone", line) for line in (5, 3, 2)
    ]
    titles = {key: item["title"] for key, item in folder.library().items()}
    assert titles == {"émery": "L’étang", "ris": "Le café", "json": "Le thé", "yaml": "La forêt", "haya": "L’île"}


@pytest.mark.parametrize("names", [MANUSCRIPTS, BIBLIOGRAPHIES], ids=["manuscripts", "bibliographies"])
@pytest.mark.parametrize("way", SAVED)
def test_encodings_and_line_ends(folder, way, names):
    check(folder, FILES | {name: SAVED[way](FILES[name]) for name in names})


@pytest.mark.parametrize(
    "rename",
    [str.upper, str.capitalize, lambda name: unicodedata.normalize("NFD", name)],
    ids=["upper", "first", "NFD"],
)
def test_names_spelt_another_way(folder, rename):
    check(folder, {rename(name): text for name, text in FILES.items()})


@pytest.mark.parametrize("banner", ["\n\n  \n", "Provider: Ponds Online\nExported on 4 June, by ada@lab.org\n\n"])
def test_blank_lines_or_a_banner_above_the_first_record(folder, banner):
    check(folder, FILES | {name: banner + FILES[name] for name in BIBLIOGRAPHIES})


def test_a_stray_null_in_an_abstract_costs_nothing(folder):
    abstract = "abstract = {Pasted\0" + " from a PDF" * 100 + "},"
    check(folder, FILES | {"réfs.bib": FILES["réfs.bib"].replace("year", f"{abstract} year")})


@pytest.mark.parametrize("name", ["a.md", "réfs.bib"])
def test_utf_16_without_its_mark_is_named(folder, name):
    folder.write(FILES | {name: FILES[name].encode("utf-16-le")})
    [message] = {one["message"] for one in folder.report()["findings"] if one["file"] == name}
    assert "UTF-16 without a byte order mark" in message
