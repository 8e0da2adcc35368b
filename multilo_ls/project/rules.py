"""The Markdown files with which a writer steers agents: rules, memory, agents and skills."""

import re
from pathlib import Path
from typing import Any

import yaml

from multilo_ls.core.problem import Problem
from multilo_ls.project.files import Files
from multilo_ls.project.folders import config_folder, state_folder
from multilo_ls.project.paths import is_reachable

RULE_FILES = ("AGENTS.md", "voice.md", "integrity.md")
_COMMENT = re.compile(r"<!--.*?-->", re.DOTALL)
_FRONT_MATTER = re.compile(r"\s*---[ \t]*\r?\n(.*?)^---[ \t]*(?:\r?\n|\Z)", re.DOTALL | re.MULTILINE)


def rule_files(files: Files) -> list[Path]:
    """The user's own, then the project's."""
    folders = (config_folder(), state_folder(files.root))
    paths = (folder / name for folder in folders for name in RULE_FILES)
    return [path for path in paths if files.exists(path) and _is_own(files, path)]


def written_rules(files: Files) -> dict[Path, str]:
    """Without comments, which is where the files that `init` makes keep their examples."""
    rules = {path: _COMMENT.sub("", files.read(path)).strip() for path in rule_files(files)}
    return {path: text for path, text in rules.items() if text}


def own_files(files: Files, folder: Path, pattern: str) -> list[Path]:
    return sorted(path for path in folder.glob(pattern) if path.is_file() and _is_own(files, path))


def split_front_matter(text: str) -> tuple[dict[str, Any], str]:
    if not (front := _FRONT_MATTER.match(text)):
        return {}, text.strip()
    try:
        # Aliases let a few lines unfold into gigabytes, and nothing here needs them.
        if any(isinstance(token, yaml.AliasToken) for token in yaml.scan(front[1])):
            raise Problem("Its front matter uses a YAML alias. Write the value out.")
        fields = yaml.safe_load(front[1]) or {}
    except (yaml.YAMLError, ValueError, RecursionError) as error:
        raise Problem(f"Its front matter is not valid YAML: {' '.join(str(error).split())}") from error
    if not isinstance(fields, dict):
        raise Problem("Its front matter must be a list of `name: value` lines.")
    return fields, text[front.end() :].strip()


def _is_own(files: Files, path: Path) -> bool:
    """In a clone, a rule file could be a link to a secret, which would then be sent to a model."""
    return path.is_relative_to(config_folder()) or is_reachable(files.root, path)
