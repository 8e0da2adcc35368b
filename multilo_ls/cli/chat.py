"""Chat in the terminal. The prompt stays open during a run, so that the writer can steer it."""

import asyncio
import sys
from argparse import Namespace
from contextlib import suppress
from dataclasses import replace
from typing import get_args

from multilo_ls.agents.task import Outcome, Task
from multilo_ls.cli.chat_prompt import ChatTerminal
from multilo_ls.cli.opening import existing, open_project
from multilo_ls.cli.outcomes import conclude
from multilo_ls.cli.output import say
from multilo_ls.core.problem import Problem
from multilo_ls.project.settings import Mode
from multilo_ls.workspace import chat_commands
from multilo_ls.workspace.chats import Chats

_OWN_COMMANDS = {
    "new": "Start another chat",
    "model": "Use another model in this chat",
    "mode": "light, standard or deep",
    "quit": "Leave; the chat is kept",
}


def main(arguments: Namespace) -> int:
    terminal = ChatTerminal(arguments.yes)
    path = existing(arguments.file).resolve() if arguments.file else None
    with open_project(terminal, [path] if path else []) as workspace:
        chats = Chats(workspace)
        saved = chats.transcripts.saved()
        if arguments.list:
            for one in saved:
                say((one.id, "bold"), f"  {one.changed:%Y-%m-%d %H:%M}  {one.title}")
            return 0
        if arguments.resume == "last" and not saved:
            raise Problem("This project has no chat to resume.")
        workspace.named.update([path] if path else [])
        task = Task("chat", path=path, mode=arguments.mode, model=arguments.model)
        return asyncio.run(
            _Talk(chats, terminal, task, saved[0].id if arguments.resume == "last" else arguments.resume).go()
        )


class _Talk:
    def __init__(self, chats: Chats, terminal: ChatTerminal, task: Task, chat_id: str | None) -> None:
        self._chats, self._terminal = chats, terminal
        self._chat = chats.open(terminal.show, chat_id)
        self._task = replace(task, path=task.path or self._chat.last_task().path)
        self._failed = False

    async def go(self) -> int:
        await self._chats.workspace.refresh()
        self._recap()
        if not sys.stdin.isatty():
            while line := await asyncio.to_thread(sys.stdin.readline):
                await self._submit(line.strip())
            return int(self._failed)
        say(
            (
                "Type / for commands and @ to mention. Ctrl-C stops a run, and Ctrl-D leaves.",
                "dim",
            )
        )
        async with asyncio.TaskGroup() as turns:
            async for line in self._terminal.lines(self._complete, lambda: self._chat.stop()):
                if line == "/quit":
                    break
                turns.create_task(self._submit(line))
            self._chat.stop()
        return 0

    def _recap(self) -> None:
        for kind, text, title in self._chat.conversation.as_read():
            if kind == "request":
                say((f"> {text}", "bold"))
            else:
                say(text if kind == "reply" else (f"· {title}", "dim"))

    def _complete(self, typed: str) -> list[chat_commands.Completion]:
        own = (name for name in _OWN_COMMANDS if f"/{name}".startswith(typed) and typed)
        found = [chat_commands.Completion(f"/{name} ", len(typed), _OWN_COMMANDS[name]) for name in own]
        with suppress(Problem):
            found += chat_commands.complete(self._chats, typed, self._task)
        return found

    async def _submit(self, line: str) -> None:
        command, _, argument = line.partition(" ")
        try:
            if command == "/new":
                self._chat.stop()
                self._chat = self._chats.open(self._terminal.show)
            elif command == "/model":
                self._task = replace(self._task, model=argument.strip() or None)
            elif command == "/mode":
                if not (modes := [mode for mode in get_args(Mode) if mode == argument.strip()]):
                    raise Problem("The mode is light, standard or deep.")
                self._task = replace(self._task, mode=modes[0])
            elif line:
                await self._show(
                    await chat_commands.submit(self._chats, self._chat, replace(self._task, instruction=line))
                )
        except Problem as problem:
            self._failed = True
            say((str(problem), "red"), file=sys.stderr)

    async def _show(self, answer: Outcome | str) -> None:
        if isinstance(answer, Outcome):
            self._failed |= answer.status == "failed"
            await conclude(answer, self._chats.workspace, self._terminal)
        elif answer:
            say(answer)
