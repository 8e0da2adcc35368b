"""What is typed into a chat, wherever that is shown: a message, or a `/` command."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from itertools import islice

from multilo_ls.agents import excerpts
from multilo_ls.agents.agent import agent_files, usable_agents
from multilo_ls.agents.chat import Chat
from multilo_ls.agents.task import Outcome, Task
from multilo_ls.core.problem import Problem
from multilo_ls.project.paths import is_reachable
from multilo_ls.workspace import versions
from multilo_ls.workspace.runs.chats import Chats

COMMANDS = {
    "again": "Take back the last run and try it again",
    "undo": "Take back the last run's edits",
    "stop": "Stop the run",
    "meter": "Show how the model's window is filled",
    "prompt": "Show exactly what the model is sent",
    "remember": "Keep a fact for this project; after “everywhere”, for all",
    "memory": "List what is remembered",
    "forget": "Forget a remembered fact, by its name",
    "help": "List the commands",
}
_MOST_COMPLETIONS = 50


@dataclass(frozen=True, slots=True)
class Completion:
    text: str
    """Replaces the last `replaces` characters of what was typed."""
    replaces: int
    description: str


async def submit(chats: Chats, chat: Chat, task: Task) -> Outcome | str:
    """`task.instruction` is what was typed. A text is the answer to a command, or "" for a follow-up that steers."""
    command = re.match(r"/([\w-]+)(?:\s+|$)(.*)", task.instruction, re.DOTALL)
    if command and command[1] in COMMANDS:
        return await _obey(chats, chat, command[1], replace(task, instruction=command[2].strip()))
    if re.fullmatch(r"\s*try again[.!]?\s*", task.instruction, re.IGNORECASE) and not chat.is_running:
        return await _obey(chats, chat, "again", task)
    if not task.instruction.strip():
        raise Problem("The message is empty.")
    if command:
        return await chat.run(replace(task, agent=command[1], instruction=command[2]))
    if chat.is_running:
        chat.steer(task)
        return ""
    # A follow-up to a run from the palette goes on with that agent, and keeps its tools.
    first = next((entry.task for entry in chat.conversation.entries if entry.task), {})
    began_in_chat = not first or first.get("agent") not in agent_files(chats.workspace.project)
    return await chat.run(task if began_in_chat else replace(task, agent=first["agent"]))


def help_text(own_commands: Mapping[str, str]) -> str:
    commands = {**COMMANDS, **own_commands, "AGENT": "Run an agent, with any instruction after its name"}
    lines = (f"/{name:<9} {about}" for name, about in commands.items())
    return "\n".join([*lines, f"{'@':<10} Mention a file, a folder/, a #section or a source"])


def complete(chats: Chats, typed: str, task: Task) -> list[Completion]:
    if command := re.fullmatch(r"/([\w-]*)", typed):
        named = {agent.name: agent.description for agent in usable_agents(chats.workspace.project)} | COMMANDS
        return [
            Completion(f"/{name} ", len(typed), about) for name, about in named.items() if name.startswith(command[1])
        ]
    if not (mention := re.search(r'(?<!\S)@("[^"]*|\S*)$', typed)):
        return []
    found = islice(_mentions(chats, mention[1].lstrip('"'), task), _MOST_COMPLETIONS)
    return [Completion(f'@"{name}" ' if " " in name else f"@{name} ", len(mention[0]), about) for name, about in found]


def _mentions(chats: Chats, query: str, task: Task) -> Iterator[tuple[str, str]]:
    workspace, wanted = chats.workspace, query.casefold()
    files, listing = workspace.files, workspace.survey.listing
    name, hash_sign, title = query.partition("#")
    if hash_sign:
        path = workspace.root / name if name else task.path
        is_manuscript = path in workspace.documents
        for heading, _ in excerpts.sections(path, files.read(path)) if path and is_manuscript else ():
            if title.casefold() in heading.title.casefold():
                yield f"{name}#{heading.title}", "section"
        return
    for paths, kind, end in ((listing.files, "file", ""), (listing.folders[1:], "folder", "/")):
        found = (path for path in paths if wanted in files.name(path).casefold() and is_reachable(workspace.root, path))
        yield from ((files.name(path) + end, kind) for path in islice(found, _MOST_COMPLETIONS // 3))
    for reference in workspace.shelf(task.path).library.matching(query, _MOST_COMPLETIONS):
        yield reference.key, reference.description


async def _obey(chats: Chats, chat: Chat, command: str, task: Task) -> Outcome | str:
    desk, argument = chats.workspace.desk, task.instruction
    match command:
        case "again":
            return await chat.again(task.model, task.mode)
        case "undo":
            chat.stop()
            return (await desk.undo(versions.last_run(desk, chat.conversation.run_ids))).message
        case "stop":
            chat.stop()
            return ""
        case "prompt":
            return chat.prompt()
        case "meter":
            meter = chat.context.meter()
            return "\n".join(
                f"{name}: {tokens:,} tokens ({tokens / meter.window:.0%})" for name, tokens in meter.parts.items()
            )
        case "remember":
            fact = re.sub(r"^everywhere\b[:,]?\s*", "", argument)
            if not fact:
                raise Problem("Say what to remember: /remember We write “data” as a plural.")
            path = await chats.memory.remember(fact, everywhere=fact != argument)
            return f"Kept in {chats.workspace.files.name(path)}."
        case "memory":
            facts, name = chats.memory.facts(), chats.workspace.files.name
            return "\n".join(f"{path.stem}: {fact} ({name(path)})" for path, fact in facts.items()) or "Nothing yet."
        case "forget":
            await chats.memory.forget(argument)
            return "Forgotten."
    return help_text({})
