"""The folder is not as it should be, and the result is still right."""

import os
import shutil
import subprocess
import sys

import pytest

from multilo_ls.sandbox.bubblewrap import is_isolated
from tests.projects import bibtex, write_files
from tests.scripted_model import call
from tests.server.writer import editing

PAPER, TEXT = "paper.md", "The pond was very deep [@alder2019; @birch2020].\n\nThe reeds were very tall.\n"
FILES = {PAPER: TEXT, "refs.bib": bibtex("alder2019")}
QUIET = {"claim_check": False}


async def test_a_path_with_spaces_accents_and_signs(tmp_path, model):
    root = write_files(tmp_path / "ma thèse (100% #2)", {"chapitre é 1.md": TEXT, "réf s.bib": bibtex("alder2019")})
    name = "chapitre é 1.md"
    model.will(call("edit_file", path=name, old="very deep", new="deep"))
    async with editing(root, settings=QUIET) as writer:
        writer.open(name)
        await writer.sees(name, "unknown-key", "birch2020")
        await writer.command("runAgent", agent="edit", uri=writer.uri(name), instruction="Tighten.")
        assert "was deep" in writer.text(name)


async def test_a_buffer_that_was_never_saved_is_checked_and_edited_in_place(tmp_path, model):
    name = "untitled:Untitled-1"
    model.will(lambda request: call("edit_file", path="Untitled-1.md", old="very deep", new="deep"))
    async with editing(write_files(tmp_path, {"refs.bib": bibtex("alder2019")}), settings=QUIET) as writer:
        writer.open(name, TEXT)
        await writer.sees(name, "unknown-key", "birch2020")
        await writer.command("runAgent", agent="edit", uri=name, instruction="Tighten.")
        assert "was deep" in writer.text(name)
    assert not list(tmp_path.glob("*.md"))


async def test_a_branch_switch_that_changes_a_thousand_files(tmp_path):
    def branch(key):
        return {f"notes/{n // 50}/{n}.md": f"Note {n} [@{key}].\n" for n in range(1_000)} | {"refs.bib": bibtex(key)}

    write_files(tmp_path, FILES | branch("alder2019"))
    async with editing(tmp_path, settings=QUIET) as writer:
        writer.open(PAPER)
        await writer.until(lambda: writer.squiggles(PAPER) == {("unknown-key", "birch2020")})
        shutil.rmtree(tmp_path / "notes" / "3")
        write_files(tmp_path, branch("birch2020"))
        await writer.until(lambda: writer.squiggles(PAPER) == {("unknown-key", "alder2019")})
        assert "Birch" in await writer.hover(PAPER, "birch2020")
    assert not (tmp_path / ".multilo").exists()


async def test_a_home_folder_is_no_project(tmp_path, monkeypatch, empty_cache):
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("USERPROFILE", str(tmp_path))
    others = {f"Downloads/{n // 50}/{n}.bib": bibtex("birch2020") for n in range(500)}
    write_files(
        tmp_path,
        others | {f"Documents/thesis/{name}": text for name, text in FILES.items()} | {"todo.md": "Mail @bob."},
    )
    async with editing(tmp_path, settings=QUIET) as writer:
        writer.open("todo.md")
        writer.open(name := f"Documents/thesis/{PAPER}")
        await writer.sees(name, "unknown-key", "birch2020")
        assert not writer.squiggles("todo.md")
    assert not list(tmp_path.rglob(".multilo"))


async def test_two_editors_on_one_project_each_keep_their_work(tmp_path, model):
    write_files(tmp_path, FILES | {"one.md": "One.\n", "two.md": "Two.\n"})
    async with editing(tmp_path, settings=QUIET) as first, editing(tmp_path, settings=QUIET) as second:
        runs = []
        for writer, name, old in [(first, "one.md", "very deep"), (second, "two.md", "very tall")]:
            writer.open(name)
            model.will(call("edit_file", path=PAPER, old=old, new=old.removeprefix("very ")), "Done.")
            runs.append(await writer.command("runAgent", agent="edit", uri=writer.uri(name), instruction="Tighten."))
        assert (tmp_path / PAPER).read_text() == TEXT.replace("very ", "")
        await second.command("undoRun", runId=runs[0]["runId"])
        assert (tmp_path / PAPER).read_text() == TEXT.replace("very tall", "tall")


@pytest.mark.skipif(not is_isolated(), reason="no working bwrap on the PATH")
def test_a_read_only_project_is_checked_and_an_edit_says_why_it_failed(example, judge, model):
    def multilo(*arguments):
        mounts = ["bwrap", "--dev-bind", "/", "/", "--ro-bind", example, example, "--chdir", example]
        return subprocess.run([*mounts, sys.executable, "-m", "multilo_ls", *arguments], capture_output=True, text=True)

    checked = multilo("check")
    assert (checked.returncode, checked.stdout.count(": warning: ")) == (1, 4)
    model.will(call("edit_file", path=PAPER, old="very important", new="important"))
    ran = multilo("run", "edit", PAPER, "-m", "Tighten.")
    assert "Traceback" not in ran.stderr
    assert "Read-only" in ran.stderr or "read-only" in ran.stderr


@pytest.mark.skipif(sys.platform != "linux", reason="caps memory with a Linux limit")
@pytest.mark.parametrize("name", [PAPER, "refs.bib", "alder2019.pdf"])
def test_a_huge_file_is_refused_without_being_read(tmp_path, name):
    def capped():
        import resource

        resource.setrlimit(resource.RLIMIT_DATA, (1_000_000_000,) * 2)
        resource.setrlimit(resource.RLIMIT_CPU, (20, 20))

    os.truncate(write_files(tmp_path, {"alder2019.pdf": "%PDF-1.4\n"} | FILES) / name, 20_000_000_000)
    command = [sys.executable, "-m", "multilo_ls", "check", "--no-claims"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, preexec_fn=capped)
    assert f"{name} is 20000 MB, over the limit of" in done.stdout + done.stderr
