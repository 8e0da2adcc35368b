import multiprocessing
import random
import signal
import sys
import time

import pytest

from multilo_ls.core.problem import Problem
from tests.editing.writer_process import desk_in, draft, keep_writing, next_draft, number_of

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs cheap forks and a limit on file size")


def check_whole(path):
    """The file is one of the drafts, and so is every stored version."""
    text, desk = path.read_text(), desk_in(path.parent)
    assert text == draft(number_of(text))
    versions = desk.history.versions()
    assert len(versions) == len(list(path.parent.glob(".multilo/history/*.zip")))
    for version in versions[:2]:
        assert (kept := desk.history.text(version)) == draft(number_of(kept))
    return number_of(text), [number_of(desk.history.text(version)) for version in versions[:2]]


@pytest.mark.parametrize(("kills", "hard_linked"), [(200, False), (30, True)])
def test_a_kill_leaves_the_old_file_or_the_new(study, kills, hard_linked):
    path, chance, context = study.save(draft(0)), random.Random(0), multiprocessing.get_context("forkserver")
    context.set_forkserver_preload(["pytest", keep_writing.__module__])
    for kill in range(kills):
        if hard_linked:
            (study.root / f"twin {kill}.md").hardlink_to(path)
        ours, theirs = context.Pipe()
        writer = context.Process(target=keep_writing, args=(path, theirs))
        writer.start()
        try:
            assert ours.poll(60), "the last kill left something that blocks writing"
            time.sleep(chance.uniform(0, 0.02))
        finally:
            writer.kill()
            writer.join()
        number, kept = check_whole(path)
        assert {number - 1, number - 2} & set(kept)
    assert desk_in(study.root).ai_log.uses()[0].edits >= kills
    assert len(list(study.root.glob(".paper.md.*"))) <= 2


@pytest.mark.parametrize("hard_linked", [False, True])
@pytest.mark.parametrize("room", [0, 100, 10_000, len(draft(1))])
async def test_a_full_disk_leaves_the_old_file(study, room, hard_linked):
    import resource

    path = study.save(draft(0))
    if hard_linked:
        (study.root / "twin.md").hardlink_to(path)
    await next_draft(study.desk, path)
    limits, handler = resource.getrlimit(resource.RLIMIT_FSIZE), signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
    resource.setrlimit(resource.RLIMIT_FSIZE, (room, limits[1]))
    try:
        with pytest.raises(Problem, match="File too large"):
            await next_draft(study.desk, path)
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
        signal.signal(signal.SIGXFSZ, handler)
    assert check_whole(path) == (1, [0])
    assert list(study.root.rglob("*.multilo-tmp")) == []
    await study.desk.undo("run 0")
    assert {file.read_text() for file in study.root.glob("*.md")} == {draft(0)}
