"""An agent is a Markdown file: front matter, then its brief. Built-in ones have the form that users write."""

from collections.abc import Mapping
from dataclasses import dataclass
from difflib import get_close_matches
from pathlib import Path
from typing import Literal

from pydantic import BaseModel, ConfigDict, ValidationError

from multilo_ls.core.problem import Problem, faults_of
from multilo_ls.models.exchange import Effort
from multilo_ls.project.folders import config_folder, state_folder
from multilo_ls.project.project import Project
from multilo_ls.project.rules import own_files, split_front_matter
from multilo_ls.project.settings import Mode, Tier

BASIC_TOOLS = (
    *("list_files", "read_file", "search_project", "search_library", "read_source", "check_claims"),
    *("edit_file", "suggest_edit", "comment", "ask"),
)
"""What an agent has unless it says otherwise, and all that one from an untrusted project can have."""


@dataclass(frozen=True, slots=True)
class Depth:
    """What a MODE changes, whichever model does the work."""

    passages: int
    effort: Effort
    rounds_of_checking: int


DEPTHS: dict[Mode, Depth] = {
    "light": Depth(4, "low", 1),
    "standard": Depth(8, "medium", 2),
    "deep": Depth(14, "high", 4),
}


class Agent(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)

    name: str
    brief: str
    description: str = ""
    tools: tuple[str, ...] = BASIC_TOOLS
    scope: Literal["selection", "document", "project"] = "document"
    """With "selection", a run that is given one can't edit outside it."""
    tier: Tier = "balanced"
    modes: Mapping[Mode, str] = {}
    asks: str = ""
    """What to ask the writer for, if the agent can't start without an instruction."""


def agent_files(project: Project) -> dict[str, Path]:
    """The project's override the user's, which override the built-in ones."""
    paths = sorted(Path(__file__).with_name("builtin").glob("*.md"))
    for folder in (config_folder(), state_folder(project.root)):
        paths += own_files(project.files, folder / "agents", "*.md")
    return {path.stem: path for path in paths}


def load_agent(project: Project, name: str) -> Agent:
    known = agent_files(project)
    if not (path := known.get(name)):
        guess = "".join(f' Did you mean "{close}"?' for close in get_close_matches(name, known, 1))
        raise Problem(f'There is no agent "{name}".{guess} The agents are: {", ".join(sorted(known))}.')
    try:
        fields, brief = split_front_matter(project.files.read(path))
        agent = Agent.model_validate(fields | {"name": name, "brief": brief})
    except Problem as problem:
        raise Problem(f"{project.files.name(path)} can't be used. {problem}") from problem
    except ValidationError as error:
        faults = faults_of(error)
        raise Problem(f"{project.files.name(path)} can't be used. In its front matter, {faults}.") from error
    if path.is_relative_to(state_folder(project.root)) and not project.trusted:
        return agent.model_copy(update={"tools": tuple(tool for tool in agent.tools if tool in BASIC_TOOLS)})
    return agent


def usable_agents(project: Project) -> list[Agent]:
    """A broken file is listed with its fault, so that the writer sees why it won't run."""
    agents = []
    for name in sorted(agent_files(project)):
        try:
            agents.append(load_agent(project, name))
        except Problem as problem:
            agents.append(Agent(name=name, brief="", description=str(problem)))
    return agents
