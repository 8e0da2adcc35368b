import asyncio
import os
import subprocess
import sys
from contextlib import suppress

import psutil
import pytest

from multilo_ls.project.folders import cache_folder
from tests.command_line import multilo
from tests.server.writer import editing

PAPER = "paper.md"
EDITOR = """
import asyncio, pathlib, sys
from tests.server.writer import editing

async def main():
    async with editing(pathlib.Path(sys.argv[1])) as writer:
        writer.open("paper.md")
        await writer.sees("paper.md", "contradicted", "depth2021")
        print("ready", flush=True)
        await asyncio.sleep(600)

asyncio.run(main())
"""


def is_alive(process):
    with suppress(psutil.NoSuchProcess):
        return process.status() != psutil.STATUS_ZOMBIE
    return False


async def test_killed_workers_come_back(judge, example):
    async with editing(example) as writer:
        writer.open(PAPER)
        await writer.sees(PAPER, "contradicted", "depth2021")
        workers = [one for one in psutil.Process(writer.pid).children() if "spawn_main" in " ".join(one.cmdline())]
        assert workers
        for worker in workers:
            worker.kill()
        writer.type(PAPER, "[@fish2020]", "[@shade2022; @traffic2022]")
        writer.type(PAPER, "62%", "26%")
        await writer.until(lambda: ("contradicted", "depth2021") not in writer.squiggles(PAPER))
        async with asyncio.timeout(60):
            while "**supported**" not in await writer.hover(PAPER, "depth2021].\n\nReed"):  # noqa: ASYNC110
                await asyncio.sleep(0.1)
        assert not writer.messages


async def test_a_dying_editor_leaves_no_process_behind(judge, example, pytestconfig):
    command = sys.executable, "-c", EDITOR, example
    editor = await asyncio.create_subprocess_exec(*command, cwd=pytestconfig.rootpath, stdout=subprocess.PIPE)
    assert await editor.stdout.readline()
    family = psutil.Process(editor.pid).children(recursive=True)
    assert len(family) > 1
    editor.kill()
    async with asyncio.timeout(30):
        while any(map(is_alive, family)):  # noqa: ASYNC110
            await asyncio.sleep(0.1)
    await editor.wait()


@pytest.mark.parametrize("damage", [lambda data: data[: len(data) // 2], lambda data: os.urandom(len(data))])
def test_a_damaged_cache_changes_no_verdict(judge, example, tmp_path, monkeypatch, damage):
    def check():
        return multilo(example, "check", "--format", "json").stdout

    (cache := tmp_path / "cache").mkdir()
    (cache / "judge").symlink_to(cache_folder() / "judge")
    monkeypatch.setenv("MULTILO_CACHE_DIR", str(cache))
    before = check()
    for path in cache.rglob("*"):
        if path.is_file() and path.relative_to(cache).parts[0] != "judge":
            path.write_bytes(damage(path.read_bytes()))
    assert "contradicted" in before
    assert check() == before
