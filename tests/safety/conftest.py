from contextlib import closing

import pytest

from multilo_ls.agents.task import Task
from multilo_ls.agents.tools import NAMES
from multilo_ls.project.folders import config_folder
from multilo_ls.workspace.runs.chats import Chats
from multilo_ls.workspace.workers import Workers
from multilo_ls.workspace.workspace import Workspace
from tests.memory_editor import MemoryEditor
from tests.projects import bibtex, write_files

PAPER = "---\nbibliography: refs.bib\n---\n\nThe pond was very deep, at 12 metres [@alder2019].\n"


class Study:
    """A project, a writer who gives the listed answers, and an agent that has every tool."""

    def __init__(self, root, workers):
        self.root, self.editor, self.events, self._workers = root, MemoryEditor(), [], workers
        self.chat = None

    def write(self, files):
        write_files(self.root, files)

    def text(self, name="paper.md"):
        return (self.root / name).read_text()

    @property
    def asked(self):
        return [question.text for question in self.editor.questions]

    async def run(self, instruction="Go on.", *answers, agent="everything", model=None, **settings):
        self.editor.answers, self.editor.questions = list(answers), []
        self.workspace = Workspace(self.root, self.editor, self.events.append, self._workers, settings=settings)
        self.chat = Chats(self.workspace).open(self.events.append, self.chat and self.chat.conversation.id)
        return await self.chat.run(Task(agent, instruction, self.root / "paper.md", model=model))


@pytest.fixture
def study(tmp_path, model):
    tools = ", ".join([*(name for name in NAMES if name not in ("propose_outline", "write_section")), "extensions"])
    write_files(config_folder(), {"agents/everything.md": f"---\ntools: [{tools}]\n---\nDo as you are told."})
    with closing(Workers()) as workers:
        yield Study(write_files(tmp_path / "thesis", {"paper.md": PAPER, "refs.bib": bibtex("alder2019")}), workers)
