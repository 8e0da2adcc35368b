import json
import re

import pytest

from multilo_ls.cli import main
from tests.projects import bibtex, write_files

MARK = re.compile("«(.*?)»|⟦(.*?)⟧")


class Folder:
    """A writer's folder, and the command line in it."""

    def __init__(self, root, capsys, monkeypatch):
        self.root, self._capsys = root, capsys
        self.enter = lambda path: monkeypatch.chdir(root / path)
        self.enter(".")

    def write(self, files):
        write_files(self.root, files)

    def run(self, *arguments):
        self.status = main(arguments)
        self.out, self.err = self._capsys.readouterr()
        assert "Traceback" not in self.err
        return self.out

    def report(self, *paths):
        return json.loads(self.run("check", "--no-claims", "--format", "json", *paths))

    def library(self):
        return {item["id"]: item for item in json.loads(self.run("library", "list", "--format", "json"))}

    def check(self, files, *paths, findings=(), library="alder2019 birch2020 cedar2021"):
        """The keys in «» are cited and those in ⟦⟧ are cited and unknown. Nothing else is, and only `findings` are
        said besides. A file given as `...` is a bibliography of the keys in `library`."""
        texts = {name: bibtex(*library.split()) if text is ... else text for name, text in files.items()}
        self.write({name: re.sub("[«»⟦⟧]", "", text) for name, text in texts.items()})
        marks = [
            (name, text.count("\n", 0, mark.start()) + 1, mark[1] or mark[2], bool(mark[2]))
            for name, text in sorted(texts.items())
            for mark in MARK.finditer(text)
        ]
        report = self.report(*paths)
        unknown = [one for one in report["findings"] if one["code"] == "unknown-key"]
        assert places(unknown) == sorted(mark[:3] for mark in marks if mark[3])
        assert places(report["citations"]) == sorted(mark[:3] for mark in marks)
        assert [one["code"] for one in report["findings"] if one not in unknown] == list(findings)
        assert self.status == any(one["severity"] in ("warning", "error") for one in report["findings"])
        return report


def places(rows):
    return sorted((row["file"], row["line"], row["key"]) for row in rows)


@pytest.fixture
def folder(tmp_path, capsys, monkeypatch, empty_cache):
    (root := tmp_path.resolve() / "my thèse").mkdir()
    return Folder(root, capsys, monkeypatch)
