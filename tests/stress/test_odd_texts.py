"""Whatever is typed, the server's copy is the editor's, and it goes on answering."""

import asyncio
from random import Random

import pytest
from lsprotocol import types

from tests.projects import bibtex, write_files
from tests.server.writer import editing

PIECES = [
    "a",
    "pond ",
    "🐸",
    "é",
    "e\u0301",
    "池",
    "\r\n",
    "\n",
    "\n\n",
    "\f",
    "\u2028",
    "[@alder2019]",
    "[@x",
    "$",
    "`",
    "<!--",
]
LAST = "\n\nThe end [@nosuch2020].\n"


async def servers_copy(writer, name):
    """A save is recorded from the server's own copy, and the history shows it."""
    uri, before = writer.uri(name), await writer.command("listHistory", uri=writer.uri(name))
    writer.client.text_document_did_save(types.DidSaveTextDocumentParams(writer.document(name)))
    async with asyncio.timeout(60):
        while (kept := await writer.command("listHistory", uri=uri))[:1] == before[:1]:  # noqa: ASYNC110
            await asyncio.sleep(0.02)
    return await writer.command("showVersion", id=kept[0]["id"], uri=uri)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "utf-32"])
async def test_random_edits_leave_the_two_copies_equal(tmp_path, encoding):
    write_files(
        tmp_path,
        {"paper.md": "Ponds.\n", "refs.bib": bibtex("alder2019"), ".multilo/config.toml": "claim_check = false"},
    )
    random = Random(encoding)
    async with editing(tmp_path, encoding) as writer:
        writer.open("paper.md")
        for _ in range(3):
            for _ in range(200):
                text = writer.text("paper.md")
                places = [at for at in range(len(text) + 1) if text[at - 1 : at + 1] != "\r\n"]
                first = random.randrange(len(places))
                edges = places[first], places[min(first + random.choice([0, 0, 1, 9]), len(places) - 1)]
                range_ = types.Range(*(writer.position(text, edge) for edge in edges))
                writer.change(writer.uri("paper.md"), [types.TextEdit(range_, random.choice(PIECES))])
            assert await servers_copy(writer, "paper.md") == writer.text("paper.md")


async def test_long_lines_deep_nesting_and_cycles_hide_no_later_citation(tmp_path):
    files = {
        "line.md": "Ponds are 🐸 deep. " * 55_000 + LAST,
        "word.md": "a" * 1_000_000 + LAST,
        "brackets.md": "[" * 20_000 + "]" * 20_000 + "\n\n" + "> " * 5_000 + "Deep." + LAST,
        "braces.tex": "\\emph{" * 20_000 + "}" * 20_000 + "\n\nThe end \\cite{nosuch2020}.\n",
        "nested.typ": "#box[" * 5_000 + "]" * 5_000 + '\n\nThe end @nosuch2020.\n#bibliography("refs.bib")\n',
        "one.tex": "\\input{two}\\input{one}\n\\cite{nosuch2020}\\bibliography{refs}\n",
        "two.tex": "\\input{one}\n\\cite{nosuch2020}\n",
    }
    write_files(tmp_path, files | {"refs.bib": bibtex("alder2019")})
    async with editing(tmp_path, settings={"claim_check": False}) as writer:
        for name in files:
            writer.open(name)
            await writer.until(lambda name=name: writer.client.diagnostics.get(writer.uri(name)))
            assert writer.squiggles(name) == {("unknown-key", "nosuch2020")}
            writer.type(name, "nosuch2020", "alder2019")
            assert "Alder" in await writer.hover(name, "alder2019")
