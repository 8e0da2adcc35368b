"""The extension declares what the server has."""

import json
import re
from pathlib import Path

from multilo_ls.project.settings import Settings
from multilo_ls.server.routes import COMMANDS

CLIENT = Path(__file__).parents[2] / "clients" / "vscode"
MANIFEST = json.loads((CLIENT / "package.json").read_text(encoding="utf-8"))
SETTINGS = {
    name.removeprefix("multilo."): setting
    for name, setting in MANIFEST["contributes"]["configuration"]["properties"].items()
}


def test_its_settings_are_the_servers():
    defaults = {name: setting["default"] for name, setting in SETTINGS.items()}
    assert defaults == Settings().model_dump(mode="json") | {"server_path": None}
    for name, schema in Settings.model_json_schema()["properties"].items():
        assert SETTINGS[name].get("enum") == schema.get("enum")


def test_a_workspace_can_set_only_harmless_settings_and_only_once_trusted():
    harmless = {"mode", "claim_check", "exclude", "new_references"}
    assert {name for name, one in SETTINGS.items() if one["scope"] not in ("application", "machine")} == harmless
    restricted = MANIFEST["capabilities"]["untrustedWorkspaces"]["restrictedConfigurations"]
    assert set(restricted) == {f"multilo.{name}" for name in harmless}


def test_it_reaches_every_command_of_the_server():
    code = "".join(path.read_text(encoding="utf-8") for path in CLIENT.glob("src/**/*.ts"))
    used = {f"multilo.{name}" for name in re.findall(r'(?:\.run\("|"multilo\.)(\w+)"', code)}
    # Two are for editors without a palette or questions, and the server adds a source itself once it has asked.
    assert COMMANDS.keys() - used == {"multilo.menu", "multilo.answer", "multilo.addSource"}
    assert not COMMANDS.keys() & {command["command"] for command in MANIFEST["contributes"]["commands"]}
