"""Chat in the terminal. The prompt stays open during a run, so that the writer can steer it."""

import asyncio
import sys
from argparse import Namespace
from contextlib import suppress
from dataclasses import replace
from typing import get_args

from multilo_ls.agents.task import Outcome, Status, Task
from multilo_ls.cli.chat_prompt import ChatTerminal, wrapped
from multilo_ls.cli.models import say_models
from multilo_ls.cli.opening import existing, open_project
from multilo_ls.cli.outcomes import conclude
from multilo_ls.cli.output import say
from multilo_ls.core.problem import Problem
from multilo_ls.models.catalogue import AUTO, Catalogue
from multilo_ls.models.client import load_litellm
from multilo_ls.project.settings import Mode
from multilo_ls.workspace.runs import chat_commands
from multilo_ls.workspace.runs.chats import Chats

_OWN_COMMANDS = {
    "file": "Take another manuscript in hand",
    "attach": "Send a file or an image with the next message",
    "model": "List the models, or use another in this chat",
    "mode": "Work in light, standard or deep mode",
    "new": "Start another chat",
    "chats": "List the saved chats",
    "resume": "Go on with a saved chat, by its id",
    "quit": "Leave; the chat is kept",
}


def main(arguments: Namespace) -> int:
    terminal = ChatTerminal(arguments.yes)
    path = existing(arguments.file).resolve() if arguments.file else None
    with open_project(terminal, [path] if path else []) as workspace:
        chats = Chats(workspace)
        if arguments.list:
            _say_chats(chats)
            return 0
        workspace.named.update([path] if path else [])
        talk = _Talk(chats, terminal, Task("chat", path=path, mode=arguments.mode, model=arguments.model))
        if arguments.resume:
            talk.resume(arguments.resume)
        return asyncio.run(talk.go())


class _Talk:
    def __init__(self, chats: Chats, terminal: ChatTerminal, task: Task) -> None:
        self._chats, self._terminal, self._task, self._workspace = chats, terminal, task, chats.workspace
        self._chat = chats.open(terminal.show)
        self._failed = False

    async def go(self) -> int:
        await self._workspace.refresh()
        if not sys.stdin.isatty():
            while (line := await asyncio.to_thread(sys.stdin.readline)) and line.strip() != "/quit":
                await self._submit(line.strip())
            return int(self._failed)
        say((self._workspace.root.name, "bold"), ("  / commands, @ mentions, Ctrl-C stops a run, Ctrl-D leaves", "dim"))
        async with asyncio.TaskGroup() as turns:
            turns.create_task(load_litellm())  # While the writer types.
            async for line in self._terminal.lines(self._complete, self._status, lambda: self._chat.stop()):
                if line == "/quit":
                    break
                turns.create_task(self._submit(line))
            self._chat.stop()
        if self._chat.conversation.entries:
            say((f"To go on: multilo-ls chat --resume {self._chat.conversation.id}", "dim"))
        return 0

    def resume(self, chat_id: str) -> None:
        if chat_id == "last" and not (chat_id := next((one.id for one in self._chats.transcripts.saved()), "")):
            raise Problem("This project has no chat to resume.")
        self._switch(chat_id)
        self._task = replace(self._task, path=self._task.path or self._chat.last_task().path)
        for kind, text, title in self._chat.conversation.as_read():
            if kind == "request":
                say(("\n> ", "cyan"), (text, "bold"))
            elif kind == "reply" or title:
                say("\n".join(wrapped(text)) if kind == "reply" else (f"· {title}", "dim"))

    def _switch(self, chat_id: str | None) -> None:
        chat = self._chats.open(self._terminal.show, chat_id)
        self._chat.stop()
        self._chat = chat
        self._terminal.forget_status()

    def _status(self) -> list[str]:
        task, settings = self._task, self._workspace.project.settings
        return [
            "Working; type to steer" if self._chat.is_running else "",
            " + ".join(path.name for path in (task.path, *task.attachments) if path),
            task.model or Catalogue(settings).chosen_name("chat") or "no model yet: /model",
            task.mode or settings.mode,
        ]

    def _complete(self, typed: str) -> list[chat_commands.Completion]:
        own = (name for name in _OWN_COMMANDS if f"/{name}".startswith(typed) and typed)
        found = [chat_commands.Completion(f"/{name} ", len(typed), _OWN_COMMANDS[name]) for name in own]
        with suppress(Problem):
            found += chat_commands.complete(self._chats, typed, self._task)
        return found

    async def _submit(self, line: str) -> None:
        command, _, argument = line.partition(" ")
        try:
            if command == "/help":
                say(chat_commands.help_text(_OWN_COMMANDS))
            elif command.startswith("/") and command[1:] in _OWN_COMMANDS:
                await self._obey(command[1:], argument.strip())
            elif line:
                task = replace(self._task, instruction=line)
                if command.removeprefix("/") not in chat_commands.COMMANDS:
                    self._task = replace(self._task, attachments=())
                await self._show(await chat_commands.submit(self._chats, self._chat, task))
        except Problem as problem:
            self._failed = True
            say(("\n".join(wrapped(str(problem))), "red"), file=sys.stderr)

    async def _obey(self, command: str, argument: str) -> None:
        task, catalogue = self._task, Catalogue(self._workspace.project.settings)
        match command:
            case "new":
                self._switch(None)
                say(("This is a new chat.", "dim"))
            case "chats":
                _say_chats(self._chats)
            case "resume":
                self.resume(argument or "last")
            case "file":
                path = existing(argument).resolve() if argument else None
                if path and not (path.is_relative_to(self._workspace.root) and path.is_file()):
                    raise Problem(f"{argument} is no file of this project. /attach sends any file.")
                self._task = replace(task, path=path)
                self._workspace.named.update([path] if path else [])
            case "attach":
                attached = (*task.attachments, existing(argument.strip("'\"")).resolve()) if argument else ()
                self._task = replace(task, attachments=attached)
            case "model" if argument:
                profile = "" if argument == AUTO else (await catalogue.named(argument)).profile
                self._task = replace(self._task, model=argument)
                say(f"This chat now uses {argument}. ", (profile, "dim"))
            case "model":
                say_models(await catalogue.usable(), task.model or catalogue.chosen_name("chat"))
            case "mode":
                if not (mode := next((mode for mode in get_args(Mode) if mode == argument), None)):
                    raise Problem("The mode is light, standard or deep.")
                self._task = replace(task, mode=mode)

    async def _show(self, answer: Outcome | str) -> None:
        if isinstance(answer, Outcome):
            self._failed |= answer.status is Status.FAILED
            await conclude(answer, self._workspace, self._terminal)
        elif answer:
            say(answer)


def _say_chats(chats: Chats) -> None:
    for one in (saved := chats.transcripts.saved()):
        say((one.id, "bold"), f"  {one.changed:%Y-%m-%d %H:%M}  {one.title}")
    if not saved:
        say("This project has no saved chat.", file=sys.stderr)
