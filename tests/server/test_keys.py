"""Completion, hover, navigation, renaming and the outline, and following changes on disk."""

import random
import re

import pytest
from lsprotocol import types
from pygls.exceptions import JsonRpcException

from multilo_ls.server.routes import COMMANDS
from tests.projects import bibtex, write_files
from tests.server.writer import editing

FILES = {
    "main.tex": "\\documentclass{book}\n\\newcommand{\\see}[1]{\\cite{#1}}\n\\input{parts/one}\n\\bibliography{refs}\n",
    "parts/one.tex": "\\chapter{Ponds}\n\\section{Depth}\n\\see{alder2019}, \\cite{birch2020}.\n\\chapter{Reeds}\n",
    "notes.typ": 'As in @alder2019.\n#bibliography("refs.bib")\n',
    "talk.md": "---\nbibliography: refs.bib\n---\nAs @alder2019 says.\n",
    "refs.bib": bibtex("alder2019", "birch2020")
    + "@incollection{part, crossref = {alder2019}, title = {A *part* <b>}}\n",
}


@pytest.fixture
async def writer(tmp_path):
    async with editing(write_files(tmp_path / "my thèse", FILES), settings={"claim_check": False}) as writer:
        yield writer


async def completions(writer, name, before):
    params = types.CompletionParams(writer.document(name), writer.range(name, before).end)
    found = await writer.client.text_document_completion_async(params)
    return found and [item.text_edit.new_text for item in found.items]


async def test_keys_complete_by_author_title_or_key_in_each_format(writer):
    for name, typed in (("parts/one.tex", "\\see{birc"), ("notes.typ", "@Birch"), ("talk.md", "[@a; @2020")):
        writer.open(name, f"{FILES[name]}\n{typed}")
        assert await completions(writer, name, f"\n{typed}") == ["birch2020"]
    writer.type("talk.md", "[@a; @2020", "`@bi` ada@bi")
    assert await completions(writer, "talk.md", "`@bi") is None
    assert await completions(writer, "talk.md", "ada@bi") is None


async def test_a_key_leads_to_its_entry_and_its_uses_and_is_renamed_everywhere(writer):
    writer.open("parts/one.tex")
    at = writer.at("parts/one.tex", "alder2019")
    entry = await writer.client.text_document_definition_async(types.DefinitionParams(**at))
    assert (entry.uri, entry.range.start) == (writer.uri("refs.bib"), types.Position(0, len("@article{")))
    uses = await writer.client.text_document_references_async(
        types.ReferenceParams(types.ReferenceContext(False), **at)
    )
    assert {use.uri for use in uses} == set(map(writer.uri, ["parts/one.tex", "notes.typ", "talk.md"]))

    with pytest.raises(JsonRpcException, match="already in the library"):
        await writer.client.text_document_rename_async(types.RenameParams(**at, new_name="birch2020"))
    edit = await writer.client.text_document_rename_async(types.RenameParams(**at, new_name="alder:ponds"))
    renamed = {change.text_document.uri: change.edits for change in edit.document_changes}
    for name, text in FILES.items():
        for change in reversed(renamed.get(writer.uri(name), [])):
            text = (
                text[: writer.offset(text, change.range.start)]
                + change.new_text
                + text[writer.offset(text, change.range.end) :]
            )
        assert text == FILES[name].replace("alder2019", "alder:ponds")


async def test_headings_nest_in_the_outline(writer):
    writer.open("parts/one.tex")
    top = await writer.client.text_document_document_symbol_async(
        types.DocumentSymbolParams(writer.document("parts/one.tex"))
    )
    assert [(one.name, [child.name for child in one.children]) for one in top] == [("Ponds", ["Depth"]), ("Reeds", [])]


async def test_a_title_stays_text_in_the_hover(writer):
    writer.open("talk.md", "See [@part].")
    assert r"A \*part\*" in await writer.hover("talk.md", "part")


async def test_a_bibliography_is_followed_on_disk_and_its_open_buffer_wins(writer):
    writer.open("talk.md", FILES["talk.md"] + "And [@cedar2021].\n")
    await writer.sees("talk.md", "unknown-key", "cedar2021")
    for text, expected in ((bibtex("cedar2021"), {"alder2019"}), (bibtex("alder2019"), {"cedar2021"})):
        write_files(writer.root, {"export.tmp": text})
        (writer.root / "export.tmp").replace(writer.root / "refs.bib")  # As Zotero does.
        await writer.until(lambda expected=expected: {key for _, key in writer.squiggles("talk.md")} == expected)

    writer.open("refs.bib", bibtex("alder2019", "cedar2021") + "@book{broken, title = {Open\n")
    await writer.until(lambda: not writer.squiggles("talk.md"))
    await writer.until(lambda: {code for code, _ in writer.squiggles("refs.bib")} == {"broken-entry"})


async def test_an_unsaved_buffer_uses_the_project_s_library(writer):
    writer.open("untitled:Untitled-1", "Reeds [@birch2002].")
    await writer.sees("untitled:Untitled-1", "unknown-key", "birch2002")


async def test_a_wrong_setting_is_named_and_needs_no_restart(writer):
    writer.open("talk.md")
    writer.client.workspace_did_change_configuration(
        types.DidChangeConfigurationParams({"multilo": {"local_onyl": "x"}})
    )
    await writer.until(
        lambda: 'no setting "local_onyl"' in writer.messages and 'Did you mean "local_only"' in writer.messages
    )


async def test_a_deleted_manuscript_goes_to_the_trash(writer):
    (writer.root / ".multilo").mkdir()
    writer.open("talk.md", FILES["talk.md"] + "[@nobody]")
    await writer.sees("talk.md", "unknown-key", "nobody")
    (writer.root / "notes.typ").unlink()
    await writer.until(lambda: list(writer.root.glob(".multilo/trash/**/*.zip")))
    [item] = await writer.command("listTrash")
    await writer.command("restore", id=item["id"])
    assert (writer.root / "notes.typ").read_text() == FILES["notes.typ"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
async def test_the_server_s_copy_never_drifts_from_the_editor_s(tmp_path, encoding):
    generator, pieces = random.Random(1), ["🐸", "é", "\f", "\u2028", "\n", "\n\n", "word ", "林"]
    async with editing(
        write_files(tmp_path, {"refs.bib": bibtex("a")}), encoding, settings={"claim_check": False}
    ) as writer:
        writer.open("a.md", "start [@wrong]")
        for _ in range(300):
            typed = writer.text("a.md").removesuffix("[@wrong]")
            start = generator.randrange(len(typed))
            old = typed[start : start + generator.randint(1, 3)]
            writer.type("a.md", old, "".join(generator.choices(pieces, k=2))) if old not in "[@wrong]" else None
        writer.type("a.md", "[@wrong]", "\n\n🐸 [@last]")
        assert (await writer.command("count", uri=writer.uri("a.md")))["characters"] == len(writer.text("a.md"))
        await writer.sees("a.md", "unknown-key", "last")


def test_every_command_is_documented(request):
    documented = re.findall(r"^\| `(multilo\.\w+)`", (request.config.rootpath / "docs/protocol.md").read_text(), re.M)
    assert sorted(documented) == sorted(COMMANDS)
