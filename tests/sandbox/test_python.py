import asyncio

import pytest

from multilo_ls.sandbox.output import MAX_OUTPUT_CHARACTERS
from multilo_ls.sandbox.python import run_python


@pytest.fixture
def run(root, may_read):
    return lambda code, **options: run_python(code, root, may_read, **options)


async def test_figures_from_a_csv_and_a_json_file(run, root):
    output = await run(
        "import csv, json, statistics\n"
        "from pathlib import Path\n"
        "with open('results/depths.csv', newline='') as file:\n"
        "    depths = [float(row['dépth']) for row in csv.DictReader(file)]\n"
        "print(f'{statistics.mean(depths):.2f} {statistics.stdev(depths):.3f}')\n"
        "json.loads(Path('results/fit.json').read_text())['slope']"
    )
    assert (output.text, output.error) == ("2.00 0.707\n0.25\n", None)
    assert output.read == (root / "results/depths.csv", root / "results/fit.json")


async def test_only_readable_files_are_listed(run):
    output = await run("from pathlib import Path\nprint(*sorted(str(path) for path in Path('.').rglob('*')))")
    assert output.text == "results results/depths.csv results/fit.json\n"
    assert (output.read, len(output.listed)) == ((), 2)


@pytest.mark.parametrize("name", ["../diary.txt", "out.txt", ".env", "server.pem", "patients/names.csv", "alias.csv"])
async def test_other_files_cannot_be_read(run, root, name):
    for spelling in (name, (root / name).as_posix()):
        output = await run(f"print(open({spelling!r}).read())")
        assert (output.text, output.read) == ("", ())
        assert "FileNotFoundError" in output.error


@pytest.mark.parametrize("action", ["write_text('x')", "unlink()", "rename('x')", "open('a')"])
async def test_nothing_can_be_written(run, root, action):
    output = await run(f"from pathlib import Path\nPath('results/fit.json').{action}")
    assert "read-only" in output.error
    assert (root / "results/fit.json").read_text() == '{"slope": 0.25}'


async def test_no_network_programs_or_keys(run, monkeypatch):
    monkeypatch.setenv("SOME_API_KEY", "SECRET")
    assert (await run("import os\nprint(os.getenv('SOME_API_KEY'), len(os.environ))")).text == "None 0\n"
    for module in ("socket", "subprocess"):
        assert "ModuleNotFoundError" in (await run(f"import {module}")).error


@pytest.mark.parametrize(
    ("code", "saying"),
    [
        ("while True: pass", "more than 0.3 s"),
        ("while True:\n    try:\n        while True: pass\n    except BaseException: pass", "more than 0.3 s"),
        ("import time\ntime.sleep(60)", "more than 0.3 s"),
        ("print(", "SyntaxError"),
        ("x = 1\nx / 0", "line 2"),
        ("def f(): f()\nf()", "RecursionError"),
        ("'\ud800'", "surrogate"),
    ],
)
async def test_failures_are_explained(run, code, saying):
    assert saying in (await run(code, seconds=0.3)).error


async def test_a_memory_hog_is_stopped(run):
    assert "MemoryError" in (await run("hog = []\nwhile True: hog.append('x' * 100_000_000)")).error


@pytest.mark.parametrize("code", ["while True: print('x' * 100)", "'x' * 1_000_000"])
async def test_a_flood_of_output_is_stopped(run, code):
    output = await run(code)
    assert (len(output.text), "Print less" in output.error) == (MAX_OUTPUT_CHARACTERS, True)


async def test_it_can_be_cancelled(run):
    running = asyncio.create_task(run("while True: pass", seconds=60))
    await asyncio.sleep(0.2)
    running.cancel()
    await asyncio.wait([running], timeout=5)
    assert running.cancelled()
