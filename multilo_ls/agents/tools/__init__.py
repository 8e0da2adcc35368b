"""One file for each tool, named after it."""

from importlib import import_module
from pkgutil import iter_modules

from multilo_ls.agents.agent import Agent
from multilo_ls.agents.extension_tools import EXTENSIONS
from multilo_ls.agents.tool import Tool
from multilo_ls.core.problem import Problem
from multilo_ls.project.permissions import permission
from multilo_ls.project.project import Project
from multilo_ls.project.settings import Permission

NAMES = sorted(module.name for module in iter_modules(__path__))


def tools_of(agent: Agent, project: Project, has_skills: bool = False) -> list[Tool]:
    """Without those that the settings deny, which would only cost tokens."""
    names = [name for name in dict.fromkeys([*agent.tools, *["use_skill"] * has_skills]) if name != EXTENSIONS]
    if unknown := [name for name in names if name not in NAMES]:
        raise Problem(f'The agent {agent.name} lists the tool "{unknown[0]}". The tools are: {", ".join(NAMES)}.')
    allowed = (name for name in names if permission(project, name, default=Permission.ALLOW) is not Permission.DENY)
    return [getattr(import_module(f"{__name__}.{name}"), name) for name in allowed]
