"""Where the assembled models are kept, and how they get there."""

import hashlib
import json
import shutil
from functools import cache
from pathlib import Path

from multilo_ls.core.events import Progress
from multilo_ls.core.problem import Problem
from multilo_ls.models.ondevice import hub
from multilo_ls.project.files import MEGABYTE
from multilo_ls.project.folders import cache_folder
from multilo_ls.worker import report

DOWNLOAD_MEGABYTES = round(sum(file.size for file in hub.FILES) / MEGABYTE)
TUNING = Path(__file__).with_name("tuning.safetensors")
"""What training adds to the hub's weights."""

_LAYOUT = 1
"""Raise it when the same weights would be assembled into other files, or give other scores."""
_RECEIPT = "installed.json"
_TITLE = "Installing the on-device judge (MB)"
_ASSEMBLY_SHARE = 20


@cache
def version() -> str:
    """Names this judge: a score holds for as long as this does."""
    origin = f"{_LAYOUT} {[file.sha256 for file in hub.FILES]}".encode()
    return hashlib.sha256(origin + TUNING.read_bytes()).hexdigest()[:16]


def folder() -> Path:
    return cache_folder() / "judge" / version()


def is_installed() -> bool:
    try:
        sizes = json.loads((folder() / _RECEIPT).read_bytes())
        return bool(sizes) and sizes == _sizes()
    except (OSError, ValueError):
        return False


def install() -> None:
    """Download the base models and assemble the judge, unless that is done. Another process may be doing the same."""
    from filelock import FileLock

    try:
        folder().parent.mkdir(parents=True, exist_ok=True)
        with FileLock(folder().parent / "install.lock"):
            if not is_installed():
                _install()
    except OSError as error:
        raise Problem(
            f"The judge could not be saved in {folder().parent}: {error.strerror or error}. "
            "Make room there, or set MULTILO_CACHE_DIR to another folder."
        ) from error


def damaged() -> Problem:
    """Mark the installation as one to make again."""
    (folder() / _RECEIPT).unlink(missing_ok=True)
    return Problem("The on-device judge's files are damaged. Run `multilo-ls check` to install it again.")


def _install() -> None:
    from multilo_ls.models.ondevice.assembly import assemble

    done = 0

    def advance(count: int) -> None:
        report(Progress(_TITLE, (done + count) * (DOWNLOAD_MEGABYTES - _ASSEMBLY_SHARE) // total, DOWNLOAD_MEGABYTES))

    total = sum(file.size for file in hub.FILES)
    paths = {}
    for file in hub.FILES:
        advance(0)
        paths[file] = hub.fetch(file, advance)
        done += file.size
    advance(0)
    shutil.rmtree(folder(), ignore_errors=True)
    folder().mkdir(exist_ok=True)
    assemble(paths, TUNING, folder())
    # The receipt comes last, so an installation that was cut short never counts as one.
    (folder() / _RECEIPT).write_text(json.dumps(_sizes()), encoding="utf-8")
    report(Progress(_TITLE, DOWNLOAD_MEGABYTES, DOWNLOAD_MEGABYTES))


def _sizes() -> dict[str, int]:
    return {path.name: path.stat().st_size for path in folder().glob("[!.]*") if path.name != _RECEIPT}
