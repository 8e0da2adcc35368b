"""Where things are kept."""

import os
from pathlib import Path

import platformdirs

APP = "multilo-ls"


def config_folder() -> Path:
    return Path(os.environ.get("MULTILO_CONFIG_DIR") or platformdirs.user_config_path(APP, appauthor=False))


def cache_folder() -> Path:
    """Everything in it can be made again, so it is safe to delete."""
    return Path(os.environ.get("MULTILO_CACHE_DIR") or platformdirs.user_cache_path(APP, appauthor=False))


def state_folder(root: Path) -> Path:
    """The project's `.multilo/`. Reading a project never creates it."""
    return root / ".multilo"
