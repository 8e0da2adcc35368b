"""Isolating native code on Linux: no network, no other processes, and no files but the system's and those given."""

import shutil
import subprocess
from collections.abc import Iterable, Mapping
from functools import cache
from pathlib import Path

_SYSTEM = (
    *("/usr", "/bin", "/sbin", "/lib", "/lib32", "/lib64", "/nix/store"),
    *("/etc/alternatives", "/etc/fonts", "/etc/ld.so.cache", "/etc/localtime", "/etc/matplotlibrc", "/etc/R"),
)
_TEMPORARY_BYTES = 500_000_000


def is_isolated() -> bool:
    """Whether native code would be isolated. Some systems have bubblewrap but forbid the namespaces that it needs."""
    program = shutil.which("bwrap")
    return program is not None and _works(program)


def isolating(scratch: Path, installed: Iterable[Path], large_files: Mapping[Path, Path], project: Path) -> list[str]:
    """The start of a command that can write only to `scratch`. `large_files` maps places there to real files."""
    project, home = project.resolve(), Path.home().resolve()
    command = _basics(shutil.which("bwrap") or "bwrap")
    for private in (home, project):
        if any(private.is_relative_to(folder) for folder in _SYSTEM):
            command += "--tmpfs", str(private)
    for folder in dict.fromkeys(spelling for path in installed for spelling in (path, path.resolve())):
        holds_private = any(private.is_relative_to(folder.resolve()) for private in (home, project))
        is_mounted = any(folder.is_relative_to(system) for system in _SYSTEM) and not folder.is_relative_to(home)
        if not (holds_private or is_mounted):
            command += "--ro-bind-try", str(folder), str(folder)
    command += "--bind", str(scratch), str(scratch)
    for place, real in large_files.items():
        command += "--ro-bind", str(real), str(place)
    return [*command, "--remount-ro", "/", "--"]


def _basics(program: str) -> list[str]:
    command = [program, "--unshare-all", "--die-with-parent", "--new-session", "--cap-drop", "ALL"]
    for folder in _SYSTEM:
        command += "--ro-bind-try", folder, folder
    return [*command, "--proc", "/proc", "--dev", "/dev", "--size", str(_TEMPORARY_BYTES), "--tmpfs", "/tmp"]


@cache
def _works(program: str) -> bool:
    try:
        command = [*_basics(program), "/bin/sh", "-c", ":"]
        return subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, timeout=10).returncode == 0
    except (OSError, subprocess.SubprocessError):
        return False
