"""Real files that nobody on this project wrote. They lie beside the repository and are never copied into it."""

import json
from pathlib import Path

import pytest

DATA = Path(__file__).resolve().parents[2] / "shared" / "data"

needs_data = pytest.mark.skipif(not DATA.is_dir(), reason="the real files in ../shared/data are absent")


def cases(group):
    listed = json.loads((DATA / "cases.json").read_bytes()) if DATA.is_dir() else []
    return [pytest.param(case, id=case["name"]) for case in listed if case["group"] == group]
