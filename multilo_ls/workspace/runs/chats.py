"""A project's chats and runs."""

from multilo_ls.agents.agent import Agent
from multilo_ls.agents.chat import Chat
from multilo_ls.agents.memory import Memory
from multilo_ls.agents.run import Office
from multilo_ls.agents.task import Task
from multilo_ls.agents.transcripts import Transcripts
from multilo_ls.core.events import Emit, Notice
from multilo_ls.models.gate import Gate
from multilo_ls.workspace.runs.gates import open_gate
from multilo_ls.workspace.runs.research import ProjectResearch
from multilo_ls.workspace.workspace import Workspace


class Chats:
    def __init__(self, workspace: Workspace) -> None:
        self.workspace = workspace
        self.transcripts = Transcripts(workspace.root)
        self.memory = Memory(workspace.desk)
        self.open_chats: dict[str, Chat] = {}
        research = ProjectResearch(workspace)
        parts = workspace.project, workspace.desk, workspace.suggestions, research, self.transcripts
        self._office = Office(*parts, workspace.in_project)

    def open(self, emit: Emit, id_: str | None = None) -> Chat:
        """A new chat, or the one with this id."""
        chat = self.open_chats.get(id_ or "") or Chat(self._office, self._open_gate, emit, id_)
        chat.emit = emit
        self.open_chats[chat.conversation.id] = chat
        return chat

    async def _open_gate(self, task: Task, agent: Agent, is_local: bool, emit: Emit) -> Gate:
        in_hand = [*filter(None, [task.path]), *task.attachments]
        local_only = is_local or any(map(self.workspace.project.is_local_only, in_hand))
        gate = await open_gate(self.workspace, emit, task.model, agent.name, agent.tier, local_only)
        if gate.is_automatic:
            emit(Notice(f"Auto picked {gate.model.name}."))
        return gate
