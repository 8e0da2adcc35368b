"""Where settings come from. Later wins: the user's file, the project's, the editor, the environment."""

import json
import os
import tomllib
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from difflib import get_close_matches
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from multilo_ls.core.problem import Problem
from multilo_ls.project.files import Files
from multilo_ls.project.folders import config_folder, state_folder
from multilo_ls.project.settings import Permission, Settings

FILE_NAME = "config.toml"
_HARMLESS = ("claim_check", "exclude", "local_only")


@dataclass(frozen=True)
class Configuration:
    settings: Settings
    problems: tuple[str, ...]
    """Each names a wrong setting, which was left out."""


def load(files: Files, trusted: bool, editor: Mapping[str, object]) -> Configuration:
    problems: list[str] = []
    user_file, project_file = config_folder() / FILE_NAME, state_folder(files.root) / FILE_NAME
    user = _valid(_table(files, user_file, problems), str(user_file), problems)
    project = _valid(_table(files, project_file, problems), files.name(project_file), problems)
    personal = [_valid(editor, "the editor's settings", problems), _valid(_environment(), "the environment", problems)]
    if trusted:
        return Configuration(_merged([user, project, *personal]), tuple(problems))
    return Configuration(
        _merged([user, *personal, _restrictions(project, _merged([user, *personal]))]), tuple(problems)
    )


def needs_trust(files: Files, own: Settings) -> dict[str, Any]:
    """The project's settings that count only once it is trusted."""
    project = _valid(_table(files, state_folder(files.root) / FILE_NAME, []), "", [])
    granted = _restrictions(project, own)
    return {name: value for name, value in project.items() if granted.get(name) != value}


def _restrictions(project: Mapping[str, Any], own: Settings) -> dict[str, Any]:
    """What a cloned folder may say: only things that make the server do less."""
    wanted = Settings.model_validate(project)
    kept = {name: project[name] for name in _HARMLESS if name in project}
    if not own.claim_check:
        kept.pop("claim_check", None)
    if wanted.review_edits:
        kept["review_edits"] = True
    if project.get("integrity") == "strict":
        kept["integrity"] = "strict"
    if "token_budget" in project and wanted.token_budget <= own.token_budget:
        kept["token_budget"] = wanted.token_budget
    kept["permissions"] = {
        tool: permission
        for tool, permission in wanted.permissions.items()
        if permission is Permission.DENY
        or (permission is Permission.ASK and Permission.DENY not in own.permissions.values())
    }
    return kept


def _merged(layers: list[dict[str, Any]]) -> Settings:
    """No layer can take a folder off the local-only list, or drop another's permissions."""
    values = {name: value for layer in layers for name, value in layer.items()}
    values["local_only"] = [pattern for layer in layers for pattern in layer.get("local_only", ())]
    values["permissions"] = {tool: rule for layer in layers for tool, rule in layer.get("permissions", {}).items()}
    return Settings.model_validate(values)


def _table(files: Files, path: Path, problems: list[str]) -> dict[str, Any]:
    try:
        return tomllib.loads(files.read(path)) if files.exists(path) else {}
    except (tomllib.TOMLDecodeError, Problem) as error:
        problems.append(f"{files.name(path)} was not read: {error}")
        return {}


def _environment() -> dict[str, object]:
    values: dict[str, object] = {}
    for name in Settings.model_fields:
        if text := os.environ.get(f"MULTILO_{name.upper()}"):
            values[name] = text
            if text[0] in "[{":
                with suppress(ValueError):
                    values[name] = json.loads(text)
    return values


def _valid(values: Mapping[str, object], origin: str, problems: list[str]) -> dict[str, Any]:
    try:
        Settings.model_validate(values)
    except ValidationError as error:
        for detail in error.errors():
            name = ".".join(map(str, detail["loc"])).removesuffix(".[key]")
            if detail["type"] == "extra_forbidden":
                guess = "".join(
                    f' Did you mean "{close}"?' for close in get_close_matches(name, Settings.model_fields, 1)
                )
                problems.append(f'There is no setting "{name}" (in {origin}).{guess}')
            else:
                fault = detail["msg"].removeprefix("Value error, ").replace("valid tuple", "list")
                problems.append(f'The setting "{name}" in {origin} is wrong: {fault}.')
            values = {key: value for key, value in values.items() if key != detail["loc"][0]}
    return dict(values)
