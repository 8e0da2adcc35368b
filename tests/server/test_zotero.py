"""Zotero rewrites its export from outside the editor, while the server runs."""

import asyncio
import os
from pathlib import Path

import pytest

from tests.pdf_writer import paper
from tests.projects import bibtex, write_files
from tests.server.writer import PATIENCE, editing


def in_place(path, text):
    with path.open("w") as file:
        file.write(text[:40])
        file.flush()
        file.write(text[40:])


def by_renaming(path, text):
    path.with_suffix(".tmp").write_text(text)
    path.with_suffix(".tmp").replace(path)


def after_deleting(path, text):
    path.unlink()
    path.write_text(text)


@pytest.mark.parametrize("rewrite", [in_place, by_renaming, after_deleting])
async def test_an_export_outside_the_project_is_followed(tmp_path, rewrite):
    text = "---\nbibliography: ../exports/zotero.bib\n---\n[@alder2019; @birch2020]\n"
    write_files(tmp_path, {"thesis/paper.md": text, "exports/zotero.bib": bibtex("alder2019")})
    async with editing(tmp_path / "thesis", settings={"claim_check": False}) as writer:
        writer.open("paper.md")
        await writer.sees("paper.md", "unknown-key", "birch2020")
        for kept, lost in (("birch2020", "alder2019"), ("alder2019", "birch2020")):
            rewrite(tmp_path / "exports/zotero.bib", bibtex(kept))
            await writer.until(lambda lost=lost: writer.squiggles("paper.md") == {("unknown-key", lost)})


async def test_a_new_attachment_is_read_and_what_was_imported_outlives_the_export(tmp_path):
    text = "---\nbibliography: zotero.bib\n---\n[@alder2019; @elm2023; @lee]\n"
    export = "TY  - JOUR\nAU  - Elm, A.\nTI  - Newts\nPY  - 2023\nER  - \n"
    write_files(tmp_path, {"thesis/paper.md": text, "thesis/zotero.bib": bibtex("alder2019"), "elm.ris": export})
    async with editing(tmp_path / "thesis", settings={"claim_check": False}) as writer:
        writer.open("paper.md")
        await writer.sees("paper.md", "unknown-key", "elm2023")
        await writer.command("importReferences", uri=writer.uri("paper.md"), items=[(tmp_path / "elm.ris").as_uri()])
        await writer.until(lambda: writer.squiggles("paper.md") == {("unknown-key", "lee")})
        write_files(Path(os.environ["MULTILO_ZOTERO_DIR"]), {"storage/ABCD1234/a.pdf": paper("Ponds", "They dry.")})
        entry = "@book{lee, title={Ponds}, file={/Users/ada/Zotero/storage/ABCD1234/a.pdf}}"
        by_renaming(tmp_path / "thesis/zotero.bib", entry)
        await writer.until(lambda: writer.squiggles("paper.md") == {("unknown-key", "alder2019")})
        async with asyncio.timeout(PATIENCE):
            while not any(source["file"] for source in await writer.command("listLibrary")):  # noqa: ASYNC110
                await asyncio.sleep(0.05)
