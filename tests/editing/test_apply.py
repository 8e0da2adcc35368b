import asyncio
import codecs

import pytest

from multilo_ls.core.problem import Problem
from multilo_ls.editing.rebase import Conflict


@pytest.mark.parametrize(
    ("mark", "encoding"),
    [
        (b"", "utf-8"),
        (codecs.BOM_UTF8, "utf-8"),
        (codecs.BOM_UTF16_LE, "utf-16-le"),
        (codecs.BOM_UTF16_BE, "utf-16-be"),
        (codecs.BOM_UTF32_LE, "utf-32-le"),
        (b"", "windows-1252"),
    ],
)
async def test_a_closed_file_keeps_its_encoding(study, mark, encoding):
    study.save(saved := mark + "The café’s pond\r\nwas deep.".encode(encoding))
    await study.edit("was deep", "was naïve")
    assert study.paper.read_bytes() == mark + "The café’s pond\r\nwas naïve.".encode(encoding)
    await study.desk.undo("run")
    assert study.paper.read_bytes() == saved


async def test_a_character_that_the_encoding_cannot_hold_is_refused(study):
    study.save(saved := "The café was open.".encode("windows-1252"))
    with pytest.raises(Problem, match=r"windows-1252, which can't hold 'α' \(U\+03B1\)"):
        await study.edit("open", "α")
    assert (study.paper.read_bytes(), study.desk.history.versions()) == (saved, [])


async def test_permissions_and_links_stay(study):
    real = study.save("It was deep.", "real.md")
    real.chmod(0o640)
    (twin := study.root / "twin.md").hardlink_to(real)
    study.paper.symlink_to("real.md")
    for old, new in (("deep", "very shallow"), ("very shallow", "dry")):
        await study.edit(old, new)
        assert twin.read_text() == real.read_text() == f"It was {new}."
    assert study.paper.is_symlink() and twin.samefile(real)
    assert real.stat().st_mode & 0o777 == 0o640
    assert {path.name for path in study.root.iterdir()} == {".multilo", "paper.md", "real.md", "twin.md"}


async def test_a_read_only_file_is_refused(study):
    study.save("It was deep.").chmod(0o444)
    with pytest.raises(Problem, match="read-only"):
        await study.edit("deep", "dry")
    assert study.desk.history.versions() == []


async def test_an_open_file_is_changed_in_its_buffer_only(study):
    study.open("It was deep.")
    study.type(".", " \ud83d.")
    await study.edit("deep", "dry")
    assert (study.text, study.desk.history.text(study.desk.history.versions()[0])) == (
        "It was dry \ud83d.",
        "It was deep \ud83d.",
    )
    assert study.paper.read_text() == "It was deep."


async def test_a_stale_edit_is_rebased(study):
    study.open("It was deep.")
    revision = study.plan("deep", "dry")
    study.type("It", "Then it")
    made = await study.desk.apply(revision, study.agent())
    assert (made.base, made.result, study.text) == ("Then it was deep.", "Then it was dry.", "Then it was dry.")


async def test_a_stale_edit_to_the_writers_words_is_refused(study):
    study.open("It was deep.")
    revision = study.plan("deep", "dry")
    study.type("deep", "deeper")
    with pytest.raises(Conflict):
        await study.desk.apply(revision, study.agent())
    assert study.text == "It was deeper."


@pytest.mark.parametrize("lands", [False, True])
async def test_a_keystroke_that_crosses_the_edit(study, lands):
    study.open("It was deep.")
    apply = study.editor.apply

    async def crossed(revision):
        study.editor.apply = apply
        if lands:
            await apply(revision)
        study.type("It", "So it")
        return False

    study.editor.apply = crossed
    await study.edit("deep", "very deep")
    assert study.text == "So it was very deep."
    await study.desk.undo("run")
    assert study.text == "So it was deep."


async def test_an_editor_that_declines(study):
    study.open("It was deep.")
    study.editor.apply = lambda _revision: asyncio.sleep(0, False)
    with pytest.raises(Problem, match="did not take the edit"):
        await study.edit("deep", "dry")
    assert study.desk.history.versions() == study.desk.ai_log.uses() == []


async def test_stopping_does_not_tear_an_edit(study):
    study.open("It was deep.")
    apply, sent = study.editor.apply, asyncio.Event()

    async def slow(revision):
        sent.set()
        await asyncio.sleep(0.02)
        return await apply(revision)

    study.editor.apply = slow
    editing = asyncio.create_task(study.edit("deep", "dry"))
    await sent.wait()
    editing.cancel()
    await study.desk.settle()
    assert (editing.cancelled(), study.text, len(study.desk.ai_log.uses())) == (True, "It was dry.", 1)


async def test_many_runs_on_two_desks_at_once(study):
    study.save("".join(f"Pond p{n} was deep.\n\n" for n in range(10)))
    desks = [study.desk]
    study.restart()
    desks.append(study.desk)
    revisions = [study.plan(f"p{n} was deep", f"p{n} was dry") for n in range(10)]
    await asyncio.gather(*(desks[n % 2].apply(revisions[n], study.agent(f"run {n}")) for n in range(10)))
    assert study.text == "".join(f"Pond p{n} was dry.\n\n" for n in range(10))


async def test_creating_a_file_never_overwrites_one(study):
    await study.edit("", "# New\n", name="parts/new.md")
    with pytest.raises(Conflict, match="already has text"):
        await study.edit("", "# Other\n", name="parts/new.md")
    assert (study.root / "parts/new.md").read_text() == "# New\n"


async def test_a_file_that_is_gone_is_not_brought_back(study):
    study.save("It was deep.")
    revision = study.plan("deep", "dry")
    study.paper.unlink()
    with pytest.raises(Problem, match="deleted or renamed"):
        await study.desk.apply(revision, study.agent())


async def test_the_first_change_makes_the_state_folder(study):
    study.save("It was deep.")
    study.desk.record_save(study.paper, study.text)
    assert study.desk.history.versions() == study.desk.trash.items() == study.desk.ai_log.uses() == []
    assert not (study.root / ".multilo").exists()
    await study.edit("deep", "dry")
    assert (study.root / ".multilo/.gitignore").read_text().split() == ["/history/", "/trash/", "/chats/", "/locks/"]


async def test_outside_a_project_only_the_file_is_written(study):
    study.restart(in_project=False)
    study.save("It was deep.")
    await study.edit("deep", "dry")
    await study.desk.undo("run")
    assert (study.text, list(study.root.iterdir())) == ("It was deep.", [study.paper])
    assert not study.desk.keeps_history(study.paper)
