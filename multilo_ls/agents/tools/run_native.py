import asyncio
from typing import Annotated, Literal

from multilo_ls.agents.access import Access
from multilo_ls.agents.pen import Pen
from multilo_ls.agents.tool import about, tool
from multilo_ls.core.problem import Problem
from multilo_ls.project.permissions import require
from multilo_ls.project.settings import Permission
from multilo_ls.sandbox import native
from multilo_ls.sandbox.bubblewrap import is_isolated


@tool("Running {language} code", asks_for_itself=True)
async def run_native(
    access: Access, pen: Pen, language: Annotated[Literal["python", "r"], about("")], code: Annotated[str, about("")]
) -> str:
    """Run code with the writer's own Python or R, if they agree: for pandas, statistics or plots. It starts in a
    copy of the project, and files that it writes there are added to the project."""
    project, isolated = access.project, await asyncio.to_thread(is_isolated)
    if not isolated and project.settings.local_only and not access.model_is_local:
        raise Problem("Code can't be isolated on this system, so it could read local-only folders. Use run_code.")
    how = "isolated, without network" if isolated else "NOT isolated: it can read your files and use the network"
    question = f"Run this {language.title()} code? It runs {how}."
    await require(project, "run_native", default=Permission.ASK, question=question, detail=code)
    output = await native.run_native(code, language, project.root, access.may_read)
    access.admit(
        [*output.read, *output.listed, *(project.root / line for line in project.settings.local_only if not isolated)]
    )
    if output.error:
        raise Problem(f"{output.text}\n{output.error}".strip())
    notes = [output.text]
    for name, data in output.files.items():
        try:
            notes.append(await pen.add_output(access.path(name), data))
        except Problem as problem:
            notes.append(f"{name} was not added. {problem}")
    await pen.research.refresh()
    return "\n".join(notes).strip() or "It printed nothing."
