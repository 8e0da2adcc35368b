"""A project's chat, driven in this process."""

import asyncio
import json
from contextlib import closing

import pytest

from multilo_ls.agents.task import Task
from multilo_ls.core.events import Notice
from multilo_ls.core.span import Span
from multilo_ls.workspace.runs import chat_commands
from multilo_ls.workspace.runs.chats import Chats
from multilo_ls.workspace.workers import Workers
from multilo_ls.workspace.workspace import Workspace
from tests.memory_editor import MemoryEditor
from tests.projects import write_files

PAPER = "paper.md"
TEXT = "# Ponds\n\nThe pond was very deep in spring.\n\n## Reeds\n\nThe reeds were tall.\n"


class QuietJudge:
    """Spares a test that is about something else the loading of the judge, to hear that no rewrite drifted."""

    async def run(self, _job, rewrites):
        return [None] * len(rewrites)

    def close(self):
        pass


class Talk:
    def __init__(self, root, workers):
        self.root, self.editor, self.events, self.settings, self._workers = root, MemoryEditor(), [], {}, workers
        self.restart()

    def restart(self, chat_id=None, in_project=True):
        """As a new process would."""
        self.workspace = Workspace(self.root, self.editor, self.events.append, self._workers, in_project=in_project)
        self.workspace.project.editor_settings = self.settings
        self.chats = Chats(self.workspace)
        self.chat = self.chats.open(self.events.append, chat_id)

    def new_chat(self):
        self.chat = self.chats.open(self.events.append)

    def write(self, files):
        write_files(self.root, files)

    def text(self, name=PAPER):
        return self.workspace.files.read(self.root / name)

    async def say(self, words, file=PAPER, select=None, attach=(), **more):
        start = self.text(file).index(select) if select else 0
        selection = Span(start, start + len(select)) if select else None
        attachments = tuple(self.root / name for name in attach)
        task = Task("chat", words, file and self.root / file, selection, attachments=attachments, **more)
        return await chat_commands.submit(self.chats, self.chat, task)

    def start(self, words, **more):
        return asyncio.ensure_future(self.say(words, **more))

    def seen(self, kind):
        return [event for event in self.events if isinstance(event, kind)]

    @property
    def notices(self):
        return "\n".join(notice.message for notice in self.seen(Notice))

    @property
    def questions(self):
        return [question.text for question in self.editor.questions]


@pytest.fixture
def talk(tmp_path, request):
    with closing(Workers() if "judge" in request.fixturenames else Workers(QuietJudge())) as workers:
        yield Talk(write_files(tmp_path / "pond", {PAPER: TEXT}), workers)


async def until(condition):
    async with asyncio.timeout(60):
        while not condition():  # noqa: ASYNC110
            await asyncio.sleep(0.03)


def last_said(model):
    """The last message that the endpoint was sent, as text."""
    content = model.requests[-1]["messages"][-1]["content"]
    return content if isinstance(content, str) else json.dumps(content, ensure_ascii=False)
