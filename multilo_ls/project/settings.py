"""Every setting. Its name is the same in config.toml, in both editors, and, as MULTILO_NAME, in the environment."""

from difflib import get_close_matches
from enum import StrEnum
from typing import Annotated, Literal, get_args

from pathspec import GitIgnoreSpec
from pydantic import AfterValidator, BaseModel, ConfigDict, Field, PositiveInt

Mode = Literal["light", "standard", "deep"]
Tier = Literal["fast", "balanced", "flagship"]
ServiceName = Literal["crossref", "europe_pmc", "openalex", "arxiv", "unpaywall", "semantic_scholar"]
SERVICE_NAMES: tuple[ServiceName, ...] = get_args(ServiceName)
PERMITTED = frozenset(
    {"list_files", "read_file", "search_project", "search_library", "read_source", "check_claims", "use_skill"}
    | {"edit_file", "suggest_edit", "comment", "create_file", "delete_file", "propose_outline", "write_section"}
    | {"run_code", "run_native", "find_sources", "add_source", "ask", "remember", "hand_off", "web", "extensions"}
)
"""What a permission can be for, besides an extension's tool."""


def as_pattern(folder: str) -> str:
    """A local-only folder is matched however Windows or macOS would let it be spelled."""
    return folder.replace("\\", "/").removeprefix("./").casefold()


def _pattern(line: str) -> str:
    GitIgnoreSpec.from_lines([line])  # Raises a ValueError that names it.
    return line


def _local_only(line: str) -> str:
    _pattern(as_pattern(line))
    return line


def _permitted(name: str) -> str:
    if name not in PERMITTED and "__" not in name:
        guess = "".join(f', but there is "{close}"' for close in get_close_matches(name, PERMITTED, 1))
        raise ValueError(f'There is no tool "{name}"{guess}')
    return name


Pattern = Annotated[str, AfterValidator(_pattern)]
"""As in .gitignore."""


class Permission(StrEnum):
    ALLOW = "allow"
    ASK = "ask"
    DENY = "deny"


class Section(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, defer_build=True)


class ModelSettings(Section):
    """One of the writer's models. What is left out comes from its endpoint or from litellm's table."""

    name: str
    api_base: str | None = None
    key: str | None = None
    """The name of the environment variable or keyring entry that holds the key, never the key itself."""
    window: PositiveInt | None = None
    tools: bool | None = None
    vision: bool | None = None
    reasoning: bool | None = None
    local: bool | None = None
    tier: Tier | None = None


class Trigger(Section):
    """Starts an agent when a file that matches is saved, or appears."""

    on: Literal["save", "new-file"]
    files: Pattern
    agent: str
    instruction: str = ""


class Settings(Section):
    model: str | None = None
    api_base: str | None = None
    models: tuple[ModelSettings, ...] = ()
    local_servers: tuple[str, ...] = (
        "http://127.0.0.1:11434",  # Ollama
        "http://127.0.0.1:1234",  # LM Studio
        "http://127.0.0.1:8080",  # llama.cpp
        "http://127.0.0.1:8000",  # vLLM
    )
    mode: Mode = "standard"
    token_budget: PositiveInt = 500_000

    inline_suggestions: bool = False
    triggers: tuple[Trigger, ...] = ()

    integrity: Literal["strict", "relaxed"] = "strict"
    review_edits: bool = False
    permissions: dict[Annotated[str, AfterValidator(_permitted)], Permission] = {}
    local_only: tuple[Annotated[str, AfterValidator(_local_only)], ...] = ()

    claim_check: bool = True
    exclude: tuple[Pattern, ...] = ()
    new_references: str | None = None
    zotero_dir: str | None = None
    contact_email: str | None = None
    """Given to the scholarly services that ask for one. Unpaywall answers nobody without it."""
    services: dict[ServiceName, Annotated[str, Field(pattern=r"^$|^https?://[\w.-]+(:\d{1,5})?(/[\w./~-]*)?$")]] = {}
    """Another address for a scholarly service, such as a mirror's. An empty one switches it off."""
