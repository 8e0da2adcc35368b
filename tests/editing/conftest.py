from datetime import UTC, datetime, timedelta

import pytest

from multilo_ls.core.edit import Revision
from multilo_ls.editing.author import Author
from multilo_ls.editing.desk import Desk
from multilo_ls.editing.locate import plan_edit
from multilo_ls.project.files import Files
from tests.memory_editor import MemoryEditor
from tests.projects import write_files


class Study:
    """A project with its desk, its editor and a clock that the test can move."""

    def __init__(self, root):
        self.root, self.paper, self.editor = root, root / "paper.md", MemoryEditor()
        self.time = datetime.now(UTC)
        self.restart()

    def restart(self, in_project=True):
        self.desk = Desk(Files(self.root, self.editor.buffer), self.editor, in_project, self.tick)

    def tick(self, **passing):
        self.time += timedelta(milliseconds=1) + timedelta(**passing)
        return self.time

    def save(self, content, name="paper.md"):
        return write_files(self.root, {name: content}) / name

    def open(self, text):
        self.editor.buffers[self.save(text)] = text

    def type(self, old, new):
        assert old in self.text
        if self.paper in self.editor.buffers:
            self.editor.buffers[self.paper] = self.text.replace(old, new, 1)
        else:
            self.save(self.text.replace(old, new, 1))

    @property
    def text(self):
        return self.desk.files.read(self.paper)

    def plan(self, old, new, name="paper.md"):
        text = self.desk.files.read(self.root / name) if old else ""
        return Revision(self.root / name, text, plan_edit(text, old, new)[1])

    async def edit(self, old, new, run="run", name="paper.md"):
        return await self.desk.apply(self.plan(old, new, name), self.agent(run))

    def agent(self, run="run"):
        return Author(run, "tighten", "some-model")


@pytest.fixture
def study(tmp_path, empty_cache):
    (tmp_path / "thesis").mkdir()
    return Study(tmp_path / "thesis")
