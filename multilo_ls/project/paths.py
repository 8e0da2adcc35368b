"""Which paths an agent's tools may touch."""

import os
import re
import unicodedata
from fnmatch import translate
from pathlib import Path

from multilo_ls.core.problem import Problem
from multilo_ls.project.folders import state_folder

PRIVATE_FOLDERS = ("history", "trash", "chats", "locks")
"""The folders of `.multilo/` that belong to one machine: ignored by Git, and out of agents' reach."""
AI_LOG = "ai-log.jsonl"

_VERSION_CONTROL = {".git", ".hg", ".svn", ".jj"}
_SECRETS = (
    *(".env", ".env.*", "*.env", ".envrc", ".renviron", ".netrc", "_netrc", ".npmrc", ".pypirc", ".pgpass"),
    *(".ssh", ".gnupg", ".aws", ".azure", ".kube", ".docker", ".git-credentials", ".httr-oauth", ".secrets"),
    *("id_rsa*", "id_dsa*", "id_ecdsa*", "id_ed25519*", "*.pem", "*.key", "*.p12", "*.pfx", "*.ppk", "*.kdbx"),
    *("credentials", "credentials.json", "client_secret*.json", "secrets.json", "secrets.toml", "secrets.y*ml"),
)
_SECRET = re.compile("|".join(map(translate, _SECRETS)))


def resolve_inside(root: Path, name: str) -> Path:
    """The file that a model means by `name`, with links resolved. It need not exist."""
    try:
        parts = _parts(root, root / name.replace("\\", "/"))
    except (OSError, ValueError) as error:
        raise Problem(f"{name!r} is not a usable path. Give one that is relative to the project.") from error
    if parts is None:
        raise Problem(f"{name} is outside the project. Only files inside it can be used.")
    if reason := _why_closed(parts) or _why_closed(Path(os.path.normpath(name)).parts[-1:]):
        raise Problem(f"{name} is out of reach: {reason}.")
    return _as_spelled_on_disk(root, parts)


def is_reachable(root: Path, path: Path) -> bool:
    try:
        parts = _parts(root, root / path)
    except (OSError, ValueError):
        return False
    return parts is not None and not _why_closed(parts) and not _why_closed((path.name,))


def steers_agents(root: Path, path: Path) -> bool:
    """True for the rules, settings, memory, agents and skills in `.multilo/`, and for what a link there leads to."""
    state, real = state_folder(root), Path(os.path.realpath(root / path))
    if state.name in map(_folded, _parts(root, real) or ()):
        return True
    entries = (state, *state.glob("*"), *state.glob("*/*"), *state.glob("skills/*/*"))
    return any(real.is_relative_to(os.path.realpath(entry)) for entry in entries if entry.is_symlink())


def _parts(root: Path, path: Path) -> tuple[str, ...] | None:
    # Merely resolving a network path makes Windows connect to its host.
    if path.drive.startswith("\\\\") and path.drive != root.drive:
        return None
    real, real_root = Path(os.path.realpath(path)), os.path.realpath(root)
    if any(step.is_symlink() for step in (real, *real.parents)):
        raise ValueError("a loop of links")
    return real.relative_to(real_root).parts if real.is_relative_to(real_root) else None


def _why_closed(parts: tuple[str, ...]) -> str | None:
    names = [_folded(part) for part in parts]
    for parent, name in zip(["", *names], names, strict=False):
        if name in _VERSION_CONTROL:
            return "it belongs to version control"
        if _SECRET.match(name):
            return "files of that name hold passwords or keys"
        if parent == ".multilo" and name in (*PRIVATE_FOLDERS, AI_LOG, ".gitignore"):
            return "multilo-ls keeps its own records there"
    return None


def _folded(name: str) -> str:
    """macOS and Windows ignore case. Windows also drops final dots and spaces, and reads a colon as a stream."""
    return unicodedata.normalize("NFC", name).casefold().partition(":")[0].rstrip(". ")


def _as_spelled_on_disk(root: Path, parts: tuple[str, ...]) -> Path:
    """Where case is ignored, "Paper.md" must still find the open buffer and the settings of "paper.md"."""
    path = root
    for part in parts:
        try:
            names = [entry.name for entry in path.iterdir()] if (path / part).exists() else []
        except OSError:
            names = []
        path /= part if part in names else next((name for name in names if _folded(name) == _folded(part)), part)
    return path
