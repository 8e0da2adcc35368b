"""A skill is a folder with a SKILL.md. Only its description is in the prompt until it is used."""

from dataclasses import dataclass
from pathlib import Path

from multilo_ls.agents.access import Access
from multilo_ls.core.problem import Problem
from multilo_ls.project.folders import config_folder, state_folder
from multilo_ls.project.project import Project
from multilo_ls.project.rules import own_files, split_front_matter

_LONGEST_DESCRIPTION = 1_024


@dataclass(frozen=True, slots=True)
class Skill:
    name: str
    description: str
    steps: str
    path: Path


def find_skills(project: Project) -> tuple[dict[str, Skill], list[str]]:
    """The skills by name, the project's over the user's; and what is wrong with those that can't be used."""
    skills, faults = {}, []
    for folder in (config_folder(), state_folder(project.root)):
        for path in own_files(project.files, folder / "skills", "*/SKILL.md"):
            try:
                skill = _read(path, project.files.read(path))
                skills[skill.name] = skill
            except Problem as problem:
                faults.append(f"The skill in {project.files.name(path)} can't be used. {problem}")
    return skills, faults


def skills_offer(skills: dict[str, Skill], access: Access) -> str:
    """The section of the prompt that lists them, or nothing."""
    shown = [skill for skill in skills.values() if access.allows([skill.path])]
    access.admit(skill.path for skill in shown)
    head = "# Skills\nWhen one fits the task, call use_skill before you start."
    return "\n- ".join([head, *(f"{skill.name}: {skill.description}" for skill in shown)]) if shown else ""


def _read(path: Path, text: str) -> Skill:
    fields, steps = split_front_matter(text)
    if not (description := " ".join(str(fields.get("description") or "").split())):
        raise Problem("Its front matter needs a `description` that says when to use it.")
    return Skill(str(fields.get("name") or path.parent.name), description[:_LONGEST_DESCRIPTION], steps, path)
