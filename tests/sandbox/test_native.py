import asyncio
import shutil
import sys

import pytest

from multilo_ls.core.problem import Problem
from multilo_ls.sandbox import native
from multilo_ls.sandbox.bubblewrap import is_isolated
from multilo_ls.sandbox.native import run_native

needs_bubblewrap = pytest.mark.skipif(not is_isolated(), reason="no working bwrap on the PATH")
either_way = pytest.mark.parametrize("isolated", [pytest.param(True, marks=needs_bubblewrap), False])


@pytest.fixture
def isolated():
    return True


@pytest.fixture
def run(root, may_read, isolated, monkeypatch):
    monkeypatch.setattr(native, "is_isolated", lambda: isolated)
    return lambda code, language="python", **options: run_native(code, language, root, may_read, **options)


@either_way
async def test_files_come_back_and_the_project_is_untouched(run, root, monkeypatch):
    monkeypatch.setenv("SOME_API_KEY", "SECRET")
    output = await run(
        "import os, pathlib\n"
        "print(*sorted(path.as_posix() for path in pathlib.Path().rglob('*')), os.getenv('SOME_API_KEY'), end='')\n"
        "open('results/plot.png', 'wb').write(b'\\x89PNG\\0')\n"
        "open('results/fit.json', 'w').write('{}')\n"
        "open('.env', 'w').write('A=1')\n"
        "os.remove('results/depths.csv')\n"
    )
    assert (output.text, output.error) == ("results results/depths.csv results/fit.json None", None)
    assert output.files == {"results/fit.json": b"{}", "results/plot.png": b"\x89PNG\0"}
    assert output.read == tuple(sorted((root / "results").iterdir()))
    assert (root / "results/fit.json").read_text() == '{"slope": 0.25}'


@either_way
@pytest.mark.skipif(sys.platform == "win32", reason="links need privileges")
async def test_a_link_that_the_code_leaves_is_not_followed(run, root):
    output = await run(f"import os\nos.symlink({str(root / '.env')!r}, 'a.txt')\nos.symlink({str(root)!r}, 'b')")
    assert (output.error, output.files) == (None, {})


@either_way
@pytest.mark.parametrize(
    ("code", "seconds", "saying"),
    [
        ("while True: pass", 0.3, "more than 0.3 s"),
        ("while True: print('x' * 100)", 60, "Print less"),
        ("open('a.txt', 'w')\n1 / 0", 60, "ZeroDivisionError"),
        ("for n in range(60): open(f'{n}.txt', 'w')", 60, "more than 50 files"),
        pytest.param(
            "bytes(5_000_000_000)",
            60,
            "MemoryError",
            marks=pytest.mark.skipif(sys.platform != "linux", reason="only Linux caps memory"),
        ),
    ],
)
async def test_failures_are_explained(run, code, seconds, saying):
    output = await run(code, seconds=seconds)
    assert saying in output.text + output.error
    assert output.files == {}


@needs_bubblewrap
async def test_isolated_code_sees_no_other_file_and_no_network(run, root):
    visits = []
    async with await asyncio.start_server(lambda *stream: visits.append(stream), "127.0.0.1", 0) as server:
        output = await run(
            "import os, socket\n"
            f"print(os.path.exists({str(root)!r}), os.path.exists({str(root.parent / 'diary.txt')!r}))\n"
            f"socket.create_connection({server.sockets[0].getsockname()!r}, 2)"
        )
    assert output.text.startswith("False False\n")
    assert ("ConnectionRefusedError" in output.text, visits) == (True, [])


@needs_bubblewrap
async def test_large_files_are_mounted_read_only(run, monkeypatch):
    monkeypatch.setattr(native, "_COPIED_IF_ISOLATED", 0)
    output = await run("print(open('results/fit.json').read())\nopen('results/fit.json', 'w')")
    assert output.text.startswith('{"slope": 0.25}\n')
    assert "Read-only file system" in output.text


@either_way
@pytest.mark.skipif(not shutil.which("Rscript"), reason="R is not installed")
async def test_r(run):
    output = await run(
        "depths <- read.csv('results/depths.csv')[[2]]\ncat(mean(depths))\npdf('a.pdf')\nplot(depths)", "r"
    )
    assert (output.text, output.error, output.files["a.pdf"][:4]) == ("2", None, b"%PDF")


async def test_a_missing_interpreter(run, monkeypatch):
    monkeypatch.setenv("PATH", "")
    with pytest.raises(Problem, match="no Rscript on the PATH"):
        await run("1", "r")
