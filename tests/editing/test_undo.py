import pytest

from multilo_ls.core.problem import Problem

PLOT = b"\x89PNG\r\n\x1a\n\0\0\xff"


async def check_undo(study, start, *steps, result, kept=None):
    """Each step is who acts, the old words and the new."""
    study.open(start)
    for who, old, new in steps:
        if who == "writer":
            study.type(old, new)
        else:
            await study.edit(old, new, run=who)
    study.restart()
    report = await study.desk.undo("run")
    assert study.text == result
    assert report.complete if kept is None else kept in report.message


async def test_typing_during_and_after_the_run_stays(study):
    await check_undo(
        study,
        "The pond was deep. The reeds were tall.\n",
        ("run", "was deep", "was shallow"),
        ("writer", "The pond", "First, the pond"),
        ("run", "were tall", "stood high"),
        ("run", "shallow", "dry"),
        ("writer", "high.", "high indeed. Mine."),
        result="First, the pond was deep. The reeds were tall indeed. Mine.\n",
    )


async def test_words_that_the_writer_changed_stay_and_are_reported(study):
    await check_undo(
        study,
        "The pond was deep.\nThe reeds were tall.\n",
        ("run", "deep.\nThe reeds were tall", "dry.\nThe reeds were short"),
        ("writer", "short", "shorter"),
        result="The pond was deep.\nThe reeds were shorter.\n",
        kept='paper.md, line 2: "The reeds were shorter."',
    )


async def test_words_changed_while_the_run_went_on_are_reported_too(study):
    await check_undo(
        study,
        "It was deep. They were tall.",
        ("run", "deep", "dry"),
        ("writer", "dry", "drier"),
        ("run", "tall", "short"),
        result="It was drier. They were tall.",
        kept="It was drier.",
    )


async def test_of_added_text_only_the_sentence_that_was_typed_in_stays(study):
    await check_undo(
        study,
        "Start.\n\nEnd.\n",
        ("run", "Start.", "Start.\n\nOne is here. Two is there. Three is far.\n\nFour is near."),
        ("writer", "is there", "is now there"),
        result="Start.\n\nTwo is now there.\n\nEnd.\n",
        kept="Two is now there.",
    )


async def test_a_paragraph_typed_between_added_ones_stays_alone(study):
    await check_undo(
        study,
        "Start.\n",
        ("run", "Start.", "Start.\n\nOne is here.\n\nTwo is there."),
        ("writer", "Two", "Mine alone.\n\nTwo"),
        result="Start.\n\nMine alone.\n",
    )


async def test_a_rewritten_phrase_goes_back_whole_or_not_at_all(study):
    await check_undo(
        study,
        "We made use of the old method.",
        ("run", "made use of the old", "used the new"),
        ("writer", "new", "newer"),
        result="We used the newer method.",
        kept="We used the newer method.",
    )


async def test_undo_follows_moved_and_rewrapped_text(study):
    later = "A much longer paragraph follows it, about all of the other lakes.\n\n"
    await check_undo(
        study,
        f"The first pond was deep.\n\n{later}They were tall.\n",
        ("run", "deep", "dry"),
        ("run", "tall", "very short"),
        ("writer", f"The first pond was dry.\n\n{later}", f"{later}The first pond was dry.\n\n"),
        ("writer", "very short", "very\nshort"),
        result=f"{later}The first pond was deep.\n\nThey were tall.\n",
    )


async def test_what_the_writer_already_put_back_is_not_doubled(study):
    await check_undo(
        study,
        "One. The pond was deep. Three was big.",
        ("run", "The pond was deep. ", ""),
        ("run", "big", "small"),
        ("writer", "One. ", "One. The pond was deep. "),
        result="One. The pond was deep. Three was big.",
    )


async def test_another_runs_work_stays(study):
    await check_undo(
        study,
        "It was deep. They were tall.",
        ("run", "deep", "dry"),
        ("other", "tall", "short"),
        result="It was deep. They were short.",
    )


async def test_undoing_twice_does_nothing_more(study):
    study.save("It was very deep.")
    await study.edit("very deep", "deep")
    await study.desk.undo("run")
    study.type("very", "quite")
    assert (await study.desk.undo("run")).message == "Nothing of the run was left to undo."
    assert study.text == "It was quite deep."


async def test_created_deleted_and_replaced_files(study):
    study.save(script := "# café\n".encode("windows-1252"), "old.R").chmod(0o750)
    study.save(PLOT, "plot.png")
    await study.edit("", "# New\n", name="new.md")
    await study.desk.delete(study.root / "old.R", study.agent())
    await study.desk.write_bytes(study.root / "plot.png", PLOT * 2, study.agent())
    await study.desk.write_bytes(study.root / "second.png", PLOT, study.agent())
    assert (study.root / "plot.png").read_bytes() == PLOT * 2
    study.restart()
    assert (await study.desk.undo("run")).complete
    assert {path.name: path.read_bytes() for path in study.root.glob("[!.]*")} == {"old.R": script, "plot.png": PLOT}
    assert (study.root / "old.R").stat().st_mode & 0o777 == 0o750
    assert {item.name for item in study.desk.trash.items()} == {"new.md", "second.png"}


async def test_a_created_file_that_was_typed_in_stays(study):
    await study.edit("", "One is here.\n")
    study.type("here.\n", "here.\nMine.\n")
    await study.desk.undo("run")
    assert study.text.strip() == "Mine."


async def test_a_new_file_under_a_deleted_name_stays(study):
    await study.desk.delete(study.save("Old."), study.agent())
    study.save("Mine.")
    assert "new file of that name" in (await study.desk.undo("run")).message
    assert study.text == "Mine."


async def test_a_file_deleted_while_open_comes_back_with_its_unsaved_text(study):
    study.open("Saved.")
    study.type("Saved.", "Saved. Unsaved.")
    await study.desk.delete(study.paper, study.agent())
    assert not study.paper.exists()
    await study.desk.undo("run")
    assert study.paper.read_text() == "Saved. Unsaved."


async def test_an_unknown_run(study):
    with pytest.raises(Problem, match="changed no file"):
        await study.desk.undo("../*")


async def test_changes_leave_out_the_writers_typing(study):
    study.open("The pond was deep. It rained.\n\nThe reeds were tall. We left.\n")
    await study.edit("was deep", "was dry")
    study.type("It rained.\n\n", "It poured.\n\n")
    await study.edit("tall. We left.", "tall, so we left. Then we slept.")
    study.type("The pond", "Hello. The pond")
    (change,) = study.desk.changes("run")
    assert change.pairs == (
        ("The pond was deep.", "The pond was dry."),
        ("The reeds were tall. We left.", "The reeds were tall, so we left. Then we slept."),
    )
    assert "-The pond was deep. It poured.\n+The pond was dry. It poured.\n" in change.diff
    assert [span.of(study.text).strip() for span in change.spans] == ["dry", ", so we", "Then we slept."]
    assert study.desk.text_without("run", study.paper, study.text) == (
        "Hello. The pond was deep. It poured.\n\nThe reeds were tall. We left.\n"
    )
