from argparse import Namespace
from importlib.resources import files
from pathlib import Path

from multilo_ls.cli.output import say
from multilo_ls.editing.state import ensure_state_folder, state_path
from multilo_ls.project.atomic import write_atomically


def main(_arguments: Namespace) -> int:
    root = Path.cwd()
    ensure_state_folder(root)
    for template in sorted(files("multilo_ls.project").joinpath("templates").iterdir(), key=lambda file: file.name):
        path = state_path(root, template.name)
        if is_new := not path.exists():
            write_atomically(path, template.read_bytes())
        say(("made  ", "green") if is_new else ("kept  ", "dim"), path.relative_to(root).as_posix())
    say("Agents follow these files in every run. Edit them, and commit them with the manuscript.")
    return 0
