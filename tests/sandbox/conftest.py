import pytest

from tests.projects import write_files


@pytest.fixture
def root(tmp_path):
    files = {
        "diary.txt": "SECRET",
        "thesis/.env": "SECRET",
        "thesis/server.pem": "SECRET",
        "thesis/patients/names.csv": "SECRET",
        "thesis/results/depths.csv": "pond,dépth\r\na,1.5\r\nb,2.5\r\n".encode("utf-8-sig"),
        "thesis/results/fit.json": '{"slope": 0.25}',
    }
    root = write_files(tmp_path, files) / "thesis"
    (root / "out.txt").symlink_to("../diary.txt")
    (root / "alias.csv").symlink_to("patients/names.csv")
    return root


@pytest.fixture
def may_read():
    return lambda path: "patients" not in path.parts
