from contextlib import closing

import pytest

from multilo_ls.agents.task import Task
from multilo_ls.workspace.runs.chats import Chats
from multilo_ls.workspace.workers import Workers
from multilo_ls.workspace.workspace import Workspace
from tests.memory_editor import MemoryEditor


@pytest.fixture(scope="package")
def workers():
    with closing(Workers()) as shared:
        yield shared


@pytest.fixture
def editor():
    return MemoryEditor()


@pytest.fixture
def run(example, editor, workers, model):
    """Runs an agent on the example project, each time as a new process would."""

    async def run(agent, instruction="", file="paper.md", **more):
        run.workspace = Workspace(example, editor, lambda _event: None, workers)
        run.chat = Chats(run.workspace).open(lambda _event: None)
        return await run.chat.run(Task(agent, instruction, example / file, **more))

    return run
