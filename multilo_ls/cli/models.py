import asyncio
from argparse import Namespace
from getpass import getpass
from itertools import groupby

from multilo_ls.cli.opening import open_project
from multilo_ls.cli.output import say
from multilo_ls.cli.terminal import Terminal
from multilo_ls.core.problem import Problem
from multilo_ls.models.catalogue import Catalogue
from multilo_ls.models.keys import store_key
from multilo_ls.models.model import Model


def main(arguments: Namespace) -> int:
    if arguments.action == "key":
        if not (key := getpass(f"{arguments.name}: ").strip()):
            raise Problem("No key was given, so none was stored.")
        store_key(arguments.name, key)
        say(f"{arguments.name} is in the system keyring.")
        return 0
    with open_project(Terminal()) as workspace:
        catalogue = Catalogue(workspace.project.settings)
    if arguments.action == "use":
        say(asyncio.run(catalogue.remember(arguments.name, arguments.agent)))
        return 0
    say_models(asyncio.run(catalogue.usable()), catalogue.chosen_name())
    return 0


def say_models(models: list[Model], chosen: str | None) -> None:
    for tier, of_tier in groupby(models, lambda model: model.tier):
        say((tier, "bold"))
        for model in of_tier:
            say(f"{'*' if model.name == chosen else ' '} {model.name}  ", (model.profile, "dim"))
    if not models:
        say("No model was found. Start a local server such as Ollama, or run `multilo-ls models key NAME`.")
