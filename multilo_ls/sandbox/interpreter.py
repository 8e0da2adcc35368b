"""The user's own Python or R, with the packages that they installed."""

import os
import shutil
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from multilo_ls.core.problem import Problem

Language = Literal["python", "r"]

_PYTHON_PROBE = (
    "import site, sys; print(sys.executable, sys.prefix, sys.base_prefix, site.getusersitepackages(), sep='\\n')"
)
_R_PROBE = "cat(R.home(), .libPaths(), sep='\\n')"


@dataclass(frozen=True, slots=True)
class Interpreter:
    command: tuple[str, ...]
    """To be followed by the script."""
    script: str
    folders: tuple[Path, ...]
    """Where it and its packages are installed."""
    environment: dict[str, str]
    """What it needs to find those packages with the home folder hidden."""


def find_interpreter(language: Language) -> Interpreter:
    """Asking the program itself sees through the shims of pyenv, conda and the like."""
    if language == "python":
        names = ("python", "python3") if os.name == "nt" else ("python3", "python")
        executable, prefix, base, user_site = _ask(_which("Python", *names), "-Xutf8", "-c", _PYTHON_PROBE)[-4:]
        # A virtual environment's program may be a link into an installation that goes by another name.
        linked = [Path(executable).readlink().parent.parent] if Path(executable).is_symlink() else []
        folders = (Path(prefix), Path(base), Path(user_site), *filter(Path.is_absolute, linked))
        environment = {"PYTHONPATH": user_site} if prefix == base else {}
        return Interpreter((executable, "-u", "-B", "-X", "utf8"), "main.py", folders, environment)
    executable = os.path.realpath(_which("R", "Rscript"))
    home, *libraries = _ask(executable, "-e", _R_PROBE)
    conda = [folder for folder in Path(home).parents if (folder / "conda-meta").is_dir()][:1]
    folders = (Path(executable), Path(home), *conda, *map(Path, libraries))
    return Interpreter((executable, "--vanilla"), "main.R", folders, {"R_LIBS": os.pathsep.join(libraries)})


def _which(language: str, *names: str) -> str:
    for name in names:
        if found := shutil.which(name):
            return found
    raise Problem(f"{language} was not found: there is no {names[0]} on the PATH.")


def _ask(*command: str) -> list[str]:
    # In an empty folder, so that no start-up file of the project's is run.
    with tempfile.TemporaryDirectory() as empty:
        try:
            reply = subprocess.run(
                command, cwd=empty, stdin=subprocess.DEVNULL, capture_output=True, timeout=30, check=True
            )
        except (OSError, subprocess.SubprocessError) as error:
            raise Problem(f"{command[0]} does not start. Check it in a terminal.") from error
    return os.fsdecode(reply.stdout).splitlines()
