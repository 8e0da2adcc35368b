from multilo_ls.core.events import Emit
from multilo_ls.core.problem import Problem
from multilo_ls.models.budget import Budget
from multilo_ls.models.catalogue import Catalogue
from multilo_ls.models.gate import Gate
from multilo_ls.project.settings import Tier
from multilo_ls.workspace.workspace import Workspace


async def open_gate(
    workspace: Workspace, emit: Emit, model: str | None, agent: str, tier: Tier = "balanced", local_only: bool = False
) -> Gate:
    """The gate for a new task, with a fresh budget."""
    project = workspace.project
    await project.offer_trust()
    if project.problems:
        # A mistyped `local_only` must not let text out.
        raise Problem(f"{' '.join(project.problems)} No model is used until the settings are right.")
    catalogue = Catalogue(project.settings)
    chosen = await catalogue.choose(model, agent, tier, local_only)
    return Gate(chosen, catalogue, Budget(project.settings.token_budget, workspace.editor), workspace.editor, emit)
