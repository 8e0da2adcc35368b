import asyncio
from argparse import Namespace

from multilo_ls.cli.opening import open_project
from multilo_ls.cli.output import say
from multilo_ls.cli.terminal import Terminal
from multilo_ls.workspace.doctor import examine


def main(_arguments: Namespace) -> int:
    with open_project(Terminal()) as workspace:
        symptoms = asyncio.run(examine(workspace))
    for symptom in symptoms:
        say((f"{symptom.topic:<12}", "yellow" if symptom.advice else "green"), symptom.found)
        if symptom.advice:
            say(" " * 12, (symptom.advice, "dim"))
    return 0
