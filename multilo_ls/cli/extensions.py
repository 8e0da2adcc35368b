import asyncio
from argparse import Namespace

from multilo_ls.cli.opening import existing, open_project
from multilo_ls.cli.output import say
from multilo_ls.cli.terminal import Terminal
from multilo_ls.extensions import installed
from multilo_ls.extensions.consent import consent_to
from multilo_ls.extensions.manifest import Extension
from multilo_ls.extensions.session import Session
from multilo_ls.project.files import read_text
from multilo_ls.project.permissions import ALLOW, DENY


def main(arguments: Namespace) -> int:
    if arguments.action == "install":
        return _install(arguments.manifest)
    if arguments.action == "remove":
        installed.remove(arguments.name)
        say(f"Removed {arguments.name}.")
    else:
        _list()
    return 0


def _install(name: str) -> int:
    path = existing(name)
    extension = Extension.read(path, read_text(path))
    answer = asyncio.run(Session(extension, Terminal()).introduce())
    if answer == DENY:
        say(f"{extension.name} was not installed.")
        return 1
    installed.install(extension)
    say(f"Installed {extension.name}." + ("" if answer == ALLOW else " You will be asked before it first runs."))
    return 0


def _list() -> None:
    with open_project(Terminal()) as workspace:
        extensions = installed.extensions_of(workspace.project)
    for extension in extensions:
        consent = consent_to(extension).read()
        state = "allowed" if consent.offers else "declined" if consent.declined else "not yet allowed"
        say((extension.name, "bold"), f" ({state}) {extension.manifest.description}")
        say(("  " + extension.terms.replace("\n", "\n  "), "dim"))
    if not extensions:
        say("No extension is installed.")
