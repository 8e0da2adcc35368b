import asyncio
from argparse import Namespace

from multilo_ls.cli.opening import open_project
from multilo_ls.cli.output import say
from multilo_ls.cli.terminal import Terminal


def main(_arguments: Namespace) -> int:
    with open_project(Terminal()) as workspace:
        trusted = asyncio.run(workspace.project.offer_trust(again=True))
    say(f"{workspace.root} is {'trusted' if trusted else 'not trusted'}.")
    return int(not trusted)
