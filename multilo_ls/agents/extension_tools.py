"""The tools of extensions, for an agent that lists `extensions` among its own."""

from functools import partial
from typing import Any

from pydantic import TypeAdapter, ValidationError

from multilo_ls.agents.access import Access
from multilo_ls.agents.agent import Agent
from multilo_ls.agents.tool import Parts, Tool
from multilo_ls.core.events import Emit, Notice
from multilo_ls.core.finding import Severity
from multilo_ls.core.problem import Problem
from multilo_ls.extensions.installed import extensions_of
from multilo_ls.extensions.session import Session
from multilo_ls.project.permissions import permission, require
from multilo_ls.project.project import Project
from multilo_ls.project.settings import Permission

EXTENSIONS = "extensions"
_ARGUMENTS = TypeAdapter(dict[str, Any])


def sessions_for(agent: Agent, project: Project) -> list[Session]:
    if EXTENSIONS not in agent.tools or _rule(project) is Permission.DENY:
        return []
    return [Session(extension, project.editor) for extension in extensions_of(project)]


async def introduce_extensions(agent: Agent, project: Project, emit: Emit) -> None:
    """Ask about those that are new or changed. One that won't start doesn't hold up the run."""
    for session in sessions_for(agent, project):
        if not (consent := session.consent.read()).offers and not consent.declined:
            try:
                await session.introduce()
            except Problem as problem:
                emit(Notice(str(problem), Severity.WARNING))


def extension_tools(session: Session, access: Access) -> list[Tool]:
    prefix = session.extension.name
    return [
        Tool(
            f"{prefix}__{offer.name}",
            offer.description,
            offer.parameters,
            partial(_call, session, access, offer.name),
            f"Using {offer.name} of the extension {prefix}",
            asks_for_itself=True,
        )
        for offer in session.consent.read().offers
    ]


def _rule(project: Project) -> Permission:
    return permission(project, EXTENSIONS, default=Permission.ASK)


async def _call(session: Session, access: Access, tool: str, _parts: Parts, arguments: str) -> str:
    project, name, powers = access.project, session.extension.name, set(session.extension.manifest.permissions)
    try:
        values = _ARGUMENTS.validate_json(arguments or "{}")
    except ValidationError as error:
        raise Problem("The arguments must be one JSON object.") from error
    if access.conversation.is_local and powers & {"network", "run-programs"}:
        raise Problem(f"This chat has read local-only text, and {name} could send it away.")
    if powers & {"read-files", "run-programs"} and project.settings.local_only:
        if not access.model_is_local or "network" in powers:
            raise Problem(f"{name} could read the folders that are marked local-only, and pass their text on.")
        access.conversation.stay_local()
    question = f"Use {tool} of the extension {name}?"
    await require(project, f"{name}__{tool}", default=_rule(project), question=question, detail=arguments)
    return await session.call(tool, values)
