"""What is known of a model: the writer's settings first, then its endpoint, then litellm's table."""

import os
import re
from collections.abc import Mapping
from typing import Any, TypeVar

from multilo_ls.core.problem import Problem
from multilo_ls.models.client import litellm
from multilo_ls.models.endpoints import Served, is_loopback
from multilo_ls.models.keys import key_name
from multilo_ls.models.model import ASSUMED_WINDOW, Model, Prices
from multilo_ls.project.settings import ModelSettings, Tier

Value = TypeVar("Value")

LOCAL_PROVIDERS = {
    "ollama_chat": "http://127.0.0.1:11434",
    "lm_studio": "http://127.0.0.1:1234/v1",
    "llamafile": "http://127.0.0.1:8080/v1",
    "hosted_vllm": "http://127.0.0.1:8000/v1",
}
_ADDRESS = re.compile(r"https?://(?:[^/\s]*@)?(?:[\w.-]+|\[[\da-fA-F:]+\])(?::\d{1,5})?(?:/\S*)?")
_DOLLARS_A_MILLION_OUTPUT_TOKENS: tuple[tuple[Tier, float], ...] = (("fast", 5.5), ("balanced", 18.0))


def provider_of(name: str, api_base: str | None = None) -> str:
    prefix = name.partition("/")[0]
    if "/" in name and prefix in litellm().provider_list:
        return "ollama_chat" if prefix == "ollama" else prefix  # Ollama's other interface can't call tools.
    provider = litellm().model_cost.get(name, {}).get("litellm_provider")
    if provider in litellm().provider_list:
        return str(provider)
    if api_base:
        return "openai"
    raise Problem(
        f'"{name}" names no provider. Write it as provider/model: for a server of your own that is '
        f"ollama_chat/{name}, lm_studio/{name} or hosted_vllm/{name}."
    )


def api_base_of(wanted: ModelSettings) -> str | None:
    """Also from litellm's own variables, since where a request goes decides whether the model is local."""
    provider = provider_of(wanted.name, wanted.api_base)
    prefix = provider.upper().removesuffix("_CHAT")
    from_environment = os.environ.get(f"{prefix}_API_BASE") or os.environ.get(f"{prefix}_BASE_URL")
    api_base = wanted.api_base or from_environment or LOCAL_PROVIDERS.get(provider)
    if api_base and not _ADDRESS.fullmatch(api_base):
        raise Problem(f"The api_base of {wanted.name} is no web address. Write it like http://127.0.0.1:8080/v1.")
    return api_base


def describe(wanted: ModelSettings, served: Served | None = None) -> Model:
    provider, api_base = provider_of(wanted.name, wanted.api_base), api_base_of(wanted)
    served, bare = served or Served(wanted.name, provider, ""), bare_name(wanted.name, provider)
    key = wanted.key or key_name(provider)
    if served.provider == "ollama_chat" and api_base:
        # Even if it was named as an OpenAI server, since that interface can't set the window.
        provider, api_base = served.provider, api_base.rstrip("/").removesuffix("/v1")
    runs_here = _first(served.runs_here, provider in LOCAL_PROVIDERS) and not bare.endswith(("-cloud", ":cloud"))
    local = _first(wanted.local, runs_here and is_loopback(api_base or ""))
    row = _row(bare, provider)
    prices = None if local else served.prices or Prices.listed_in(row)
    window = served.window or row.get("max_input_tokens") or ASSUMED_WINDOW
    if provider == "ollama_chat" and local:
        window = min(window, ASSUMED_WINDOW)  # Ollama takes memory for the whole window that it is given.
    return Model(
        wanted.name,
        provider,
        f"{provider}/{bare}",
        api_base,
        key,
        wanted.window or window,
        tools=_first(wanted.tools, served.tools, row.get("supports_function_calling"), local or "mode" not in row),
        vision=_first(wanted.vision, served.vision, row.get("supports_vision"), False),
        reasoning=_first(wanted.reasoning, served.reasoning, row.get("supports_reasoning"), False),
        local=local,
        tier=wanted.tier or _tier(prices),
        prices=prices,
    )


def bare_name(name: str, provider: str) -> str:
    return name.removeprefix(f"{provider}/").removeprefix(f"{provider.removesuffix('_chat')}/")


def _row(bare: str, provider: str) -> Mapping[str, Any]:
    rows = (litellm().model_cost.get(name, {}) for name in (f"{provider}/{bare}", bare))
    return next((row for row in rows if row.get("litellm_provider", "").startswith(provider)), {})


def _tier(prices: Prices | None) -> Tier:
    if not prices:
        return "balanced"
    return next((tier for tier, most in _DOLLARS_A_MILLION_OUTPUT_TOKENS if prices.output * 1e6 <= most), "flagship")


def _first(*values: Value | None) -> Value:
    return next(value for value in values if value is not None)
