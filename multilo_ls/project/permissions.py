from multilo_ls.core.editor import Question
from multilo_ls.core.problem import Problem
from multilo_ls.project.project import Project
from multilo_ls.project.settings import Permission

ALLOW, ALWAYS, DENY = "Allow", "Always for this project", "Deny"


def permission(project: Project, *names: str, default: Permission) -> Permission:
    """`names` go from the particular to the general: a tool, then the kind of thing that it does."""
    rules = project.settings.permissions
    rule = next((rules[name] for name in names if name in rules), default)
    if rule is Permission.ASK and not set(names).isdisjoint(project.choices.read().always_allowed):
        return Permission.ALLOW
    return rule


async def require(project: Project, *names: str, default: Permission, question: str, detail: str = "") -> None:
    """Return if this may be done, asking where the settings say so. With nobody to answer, the answer is no."""
    rule = permission(project, *names, default=default)
    if rule is Permission.DENY:
        raise Problem(f"The writer's settings don't allow {names[0]}.")
    if rule is Permission.ASK:
        answer = await project.editor.ask(Question(question, (ALLOW, ALWAYS, DENY), detail, routine=ALLOW))
        if answer not in (ALLOW, ALWAYS):
            raise Problem(f"The writer did not allow this use of {names[0]}.")
        if answer == ALWAYS:
            with project.choices.change() as choices:
                choices.always_allowed.append(names[-1])
