from typing import Annotated

from multilo_ls.agents.access import Access
from multilo_ls.agents.skills import find_skills
from multilo_ls.agents.tool import Room, about, tool
from multilo_ls.core.problem import Problem
from multilo_ls.models.tokens import count_tokens
from multilo_ls.project.paths import resolve_inside


@tool("Using the skill {name}", pinned=True)
async def use_skill(
    access: Access,
    room: Room,
    name: Annotated[str, about("")],
    file: Annotated[str, about("A file that the skill's instructions name")] = "",
) -> str:
    """Get a skill's instructions, and follow them."""
    skills, _ = find_skills(access.project)
    if not (skill := skills.get(name)):
        raise Problem(f'There is no skill "{name}".')
    path = resolve_inside(skill.path.parent, file) if file else skill.path
    access.admit([path])
    text = access.project.files.read(path) if file else skill.steps
    if count_tokens(text) > room:  # Half of a set of instructions is worse than none.
        raise Problem(f"{path.name} is over the {room:,} tokens that there is room for. Tell the writer.")
    return text
