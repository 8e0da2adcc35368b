import json
from zipfile import ZipFile

import pytest

from multilo_ls.core.problem import Problem
from multilo_ls.editing.author import Author
from multilo_ls.editing.state import ensure_state_folder


def texts(study):
    return [study.desk.history.text(version) for version in study.desk.history.versions(study.paper)]


def rewrite_record(study, change):
    (file,) = (study.root / ".multilo/history").iterdir()
    with ZipFile(file) as archive:
        members = {name: archive.read(name) for name in archive.namelist()}
    change(about := json.loads(members["about.json"]))
    with ZipFile(file, "w") as archive:
        for name, data in {**members, "about.json": json.dumps(about)}.items():
            archive.writestr(name, data)
    return file


async def test_one_run_is_one_version_and_a_restore_is_another(study):
    study.save("It was deep.\n")
    await study.edit("deep", "dry")
    await study.edit("It", "All")
    (version,) = study.desk.history.versions()
    assert (version.name, version.author.agent) == ("paper.md", "tighten")
    assert study.desk.history.diff(version).endswith("-It was deep.\n+All was dry.\n")
    await study.desk.restore(version.id)
    assert (study.text, texts(study)) == ("It was deep.\n", ["All was dry.\n", "It was deep.\n"])


async def test_forty_versions_for_fourteen_days(study):
    study.save("Draft 0.")
    for n in range(42):
        await study.edit(f"Draft {n}", f"Draft {n + 1}", run=f"run {n}")
    assert texts(study) == [f"Draft {n}." for n in range(41, 1, -1)]
    study.tick(days=13, hours=23)
    assert len(texts(study)) == 40
    study.tick(hours=2)
    await study.edit("Draft", "Final", run="last")
    assert texts(study) == ["Draft 42."]
    assert len(list((study.root / ".multilo/history").iterdir())) == 1


async def test_autosave_pushes_out_neither_a_run_nor_yesterday(study):
    study.save("Before the run.")
    await study.edit("Before", "After")
    study.desk.record_save(study.paper, "Yesterday.")
    study.tick(days=1)
    for n in range(60):
        study.desk.record_save(study.paper, f"Autosave {n}.")
        study.desk.record_save(study.paper, f"Autosave {n}.")
    assert texts(study) == [*(f"Autosave {n}." for n in range(59, 21, -1)), "Yesterday.", "Before the run."]


async def test_the_trash_holds_fifty_files_for_seven_days(study):
    ensure_state_folder(study.root)
    for n in range(52):
        study.desk.record_deletion(study.root / f"{n}.md", f"Text {n}.")
    items = study.desk.trash.items()
    assert [item.name for item in items] == [f"{n}.md" for n in range(51, 1, -1)]
    assert (await study.desk.restore_deleted(items[0])).read_text() == "Text 51."
    assert study.desk.trash.items() == items[1:]
    study.tick(days=7)
    assert study.desk.trash.items() == []


async def test_restoring_from_the_trash_overwrites_nothing(study):
    await study.desk.delete(study.save("Old."), study.agent())
    study.desk.record_deletion(study.paper, "Old.")
    (item,) = study.desk.trash.items()
    study.save("New.")
    with pytest.raises(Problem, match=r"There is a new paper\.md"):
        await study.desk.restore_deleted(item.id)
    assert (study.text, study.desk.trash.items()) == ("New.", [item])


async def test_a_newer_format_is_refused_and_left_untouched(study):
    study.save("It was deep.")
    await study.edit("deep", "dry")
    file = rewrite_record(study, lambda about: about.update(format=2))
    stored = file.read_bytes()
    study.tick(days=30)
    for attempt in (study.desk.undo("run"), study.edit("dry", "wet", run="next")):
        with pytest.raises(Problem, match="newer multilo-ls"):
            await attempt
    await study.edit("", "Other.", name="other.md")
    assert (file.read_bytes(), study.text) == (stored, "It was dry.")


async def test_a_damaged_version_hides_no_other(study):
    study.save("It was deep.")
    await study.edit("deep", "dry")
    next((study.root / ".multilo/history").iterdir()).write_bytes(b"PK")
    await study.edit("dry", "wet", run="next")
    assert texts(study) == ["It was dry."]
    with pytest.raises(Problem, match="damaged"):
        await study.desk.undo("run")


@pytest.mark.parametrize("name", ["../outside.md", "link.md", ".git/config", "other.md"])
async def test_a_planted_record_writes_nowhere(study, name):
    study.save("It was deep.")
    await study.edit("deep", "dry")
    (study.root / "link.md").symlink_to("../outside.md")
    target = study.save("It was dry.", name)
    file = rewrite_record(study, lambda about: about["version"].update(name=name))
    assert study.desk.history.versions() == []
    for attempt in (study.desk.undo("run"), study.desk.restore(file.stem)):
        with pytest.raises(Problem, match="not a record of a file in this project"):
            await attempt
    assert target.read_text() == "It was dry."


@pytest.mark.parametrize("link", [".multilo", *(f".multilo/{name}" for name in ("history", "locks", "ai-log.jsonl"))])
async def test_a_planted_link_is_not_followed(study, link):
    (outside := study.root.parent / "outside").mkdir()
    (study.root / link).parent.mkdir(exist_ok=True)
    (study.root / link).symlink_to(outside / "log" if link.endswith("jsonl") else outside)
    study.save("It was deep.")
    with pytest.raises(Problem, match="is a link"):
        await study.edit("deep", "dry")
    assert (study.text, list(outside.iterdir())) == ("It was deep.", [])


async def test_the_log_names_date_agent_model_and_section(study):
    study.save("# Methods\n\nIt was deep.\n\n# =Results & all\n\nThey were tall.\n")
    await study.edit("deep", "dry")
    await study.edit("It", "All")
    await study.edit("tall", "short", run="second")
    await study.desk.undo("second")
    await study.desk.apply(study.plan("dry", "wet"), Author("import"))
    day = study.time.astimezone().date()
    study.tick(days=400)
    assert study.desk.ai_log.as_csv().splitlines() == [
        "Date,Agent,Model,File,Section,Action,Edits,Undone",
        f"{day},tighten,some-model,paper.md,Methods,edited,2,",
        f"{day},tighten,some-model,paper.md,'=Results & all,edited,1,yes",
    ]
    assert r"| paper.md | =Results \& all | edited | 1 | yes |" in study.desk.ai_log.as_markdown()


async def test_a_log_line_that_was_cut_short_costs_no_other(study):
    study.save("It was deep.")
    study.save('{"format": 1, "ti', ".multilo/ai-log.jsonl")
    await study.edit("deep", "dry")
    assert [use.file for use in study.desk.ai_log.uses()] == ["paper.md"]


async def test_a_newer_log_stops_the_edit(study):
    study.save("It was deep.")
    log = study.save('{"format": 2}\n', ".multilo/ai-log.jsonl")
    with pytest.raises(Problem, match="newer multilo-ls"):
        await study.edit("deep", "dry")
    assert (study.text, log.read_text()) == ("It was deep.", '{"format": 2}\n')
