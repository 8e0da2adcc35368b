from multilo_ls.core.editor import Question
from multilo_ls.core.problem import Problem
from multilo_ls.models import keys
from multilo_ls.models.catalogue import AUTO, Catalogue
from multilo_ls.server import protocol
from multilo_ls.server.server import Server

_MOST_BUTTONS = 12


async def list_models(server: Server, arguments: protocol.ChooseModel) -> list[protocol.Model]:
    """Only those that the writer can use, by tier."""
    catalogue = await _catalogue(server, arguments)
    chosen = catalogue.chosen_name(arguments.agent)
    return [
        protocol.Model(
            name=model.name, tier=model.tier, profile=model.profile, local=model.local, chosen=model.name == chosen
        )
        for model in await catalogue.usable()
    ]


async def choose_model(server: Server, arguments: protocol.ChooseModel) -> str | None:
    """Without a name, the writer is asked."""
    catalogue = await _catalogue(server, arguments)
    if not (name := arguments.name):
        models = [*await catalogue.own(), *sorted(await catalogue.usable(), key=lambda model: not model.local)]
        if not (names := list(dict.fromkeys(model.name for model in models))[:_MOST_BUTTONS]):
            raise Problem("No model was found. Start a local server, such as Ollama, or set a provider's API key.")
        name = await server.editor.ask(Question("Which model should agents use?", (*names, AUTO)))
    if name:
        server.client.tell(await catalogue.remember(name, arguments.agent))
        for project in server.projects.values():
            project.publish()
    return name


async def set_keys(server: Server, arguments: protocol.SetKeys) -> None:
    """From the editor's secret storage, by the names of their environment variables. They stay in memory."""
    keys.use_editor_keys(arguments.keys)


async def install_judge(server: Server, arguments: protocol.InProject) -> bool:
    installed = await server.judge_setup.install()
    for project in server.projects.values():
        project.live.judge_again()
    return installed


async def _catalogue(server: Server, arguments: protocol.InProject) -> Catalogue:
    return Catalogue((await server.project(arguments.uri)).workspace.project.settings)
