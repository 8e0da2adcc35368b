"""API keys: from the editor's secret storage, the environment or the system keyring. They are never written down."""

import os
import re
from collections.abc import Mapping

from multilo_ls.core.problem import Problem
from multilo_ls.project.folders import APP

_SECRET = re.compile(r"\S{20,}|(?=.*[^A-Za-z])\S{8,}")
"""Not a plain word, such as a local server's stand-in key: that would be struck from the manuscript too."""

_from_editor: dict[str, str] = {}
_in_use: set[str] = set()


def key_name(provider: str) -> str:
    return f"{provider.upper().removesuffix('_CHAT')}_API_KEY"


def use_editor_keys(keys: Mapping[str, str]) -> None:
    _from_editor.clear()
    _from_editor.update(keys)


def find_key(name: str) -> str | None:
    """May wait for the keyring, so call it from a thread."""
    if not (key := (_from_editor.get(name) or os.environ.get(name) or _from_keyring(name) or "").strip()):
        return None
    if not (key.isascii() and key.isprintable()):
        raise Problem(f"{name} holds a character that no key has. Copy the key again.")
    _in_use.add(key)
    return key


def store_key(name: str, key: str) -> None:
    import keyring

    try:
        keyring.set_password(APP, name, key)
    except keyring.errors.KeyringError as error:
        raise Problem(f"This system has no keyring that can be used. Set {name} in the environment.") from error


def redact(text: str) -> str:
    """Providers quote a bad key back, and a file that an agent reads may hold one."""
    named = (os.environ[name].strip() for name in os.environ if name.endswith(("_KEY", "_TOKEN", "_SECRET")))
    for key in (*_in_use, *_from_editor.values(), *named):
        if key in text and _SECRET.fullmatch(key):
            text = text.replace(key, "[key]")
    return text


def _from_keyring(name: str) -> str | None:
    import keyring

    try:
        return keyring.get_password(APP, name)
    except keyring.errors.KeyringError:
        return None
