"""What is known of a model: the writer's settings first, then its endpoint, then litellm's table."""

import os
from collections.abc import Mapping
from typing import Any, TypeVar

from multilo_ls.core.problem import Problem
from multilo_ls.models.client import litellm
from multilo_ls.models.endpoints import Served, is_loopback
from multilo_ls.models.keys import key_name
from multilo_ls.models.model import ASSUMED_WINDOW, Model, Prices
from multilo_ls.project.settings import ModelSettings, Tier

Value = TypeVar("Value")

_LOCAL_PROVIDERS = {
    "ollama": "http://127.0.0.1:11434",
    "ollama_chat": "http://127.0.0.1:11434",
    "lm_studio": "http://127.0.0.1:1234/v1",
    "llamafile": "http://127.0.0.1:8080/v1",
    "hosted_vllm": "http://127.0.0.1:8000/v1",
}
_DOLLARS_A_MILLION_OUTPUT_TOKENS: tuple[tuple[Tier, float], ...] = (("fast", 5.5), ("balanced", 18.0))


def provider_of(name: str) -> str:
    prefix = name.partition("/")[0]
    if "/" in name and prefix in litellm().provider_list:
        return prefix
    if provider := litellm().model_cost.get(name, {}).get("litellm_provider"):
        return str(provider)
    raise Problem(
        f'"{name}" names no provider. Write it as provider/model: for a server of your own that is '
        f"ollama_chat/{name}, lm_studio/{name} or hosted_vllm/{name}."
    )


def api_base_of(wanted: ModelSettings) -> str | None:
    """Also from litellm's own variables, since where a request goes decides whether the model is local."""
    provider = provider_of(wanted.name)
    prefix = provider.upper().removesuffix("_CHAT")
    from_environment = os.environ.get(f"{prefix}_API_BASE") or os.environ.get(f"{prefix}_BASE_URL")
    return wanted.api_base or from_environment or _LOCAL_PROVIDERS.get(provider)


def describe(wanted: ModelSettings, served: Served | None = None) -> Model:
    provider, api_base = provider_of(wanted.name), api_base_of(wanted)
    served = served or Served(wanted.name, provider, "")
    runs_here = _first(served.runs_here, provider in _LOCAL_PROVIDERS) and not wanted.name.endswith(
        ("-cloud", ":cloud")
    )
    local = _first(wanted.local, runs_here and is_loopback(api_base or ""))
    row = _row(wanted.name, provider)
    prices = None if local else _prices(row)
    window = served.window or row.get("max_input_tokens") or ASSUMED_WINDOW
    if provider.startswith("ollama") and local:
        window = min(window, ASSUMED_WINDOW)  # Ollama takes memory for the whole window that it is given.
    return Model(
        wanted.name,
        provider,
        api_base,
        wanted.key or key_name(provider),
        wanted.window or window,
        tools=_first(wanted.tools, served.tools, row.get("supports_function_calling", not row or local)),
        vision=_first(wanted.vision, served.vision, row.get("supports_vision", False)),
        reasoning=_first(wanted.reasoning, served.reasoning, row.get("supports_reasoning", False)),
        local=local,
        tier=wanted.tier or _tier(prices),
        prices=prices,
    )


def _row(name: str, provider: str) -> Mapping[str, Any]:
    table = litellm().model_cost
    bare = table.get(name.removeprefix(f"{provider}/"), {})
    row: Mapping[str, Any] = table.get(name) or (bare if bare.get("litellm_provider", "").startswith(provider) else {})
    return row


def _prices(row: Mapping[str, Any]) -> Prices | None:
    if not (price := row.get("input_cost_per_token")):
        return None
    cached = (row.get(f"cache_{use}_input_token_cost", price) for use in ("read", "creation"))
    return Prices(price, row.get("output_cost_per_token", price), *cached)


def _tier(prices: Prices | None) -> Tier:
    if not prices:
        return "balanced"
    return next((tier for tier, most in _DOLLARS_A_MILLION_OUTPUT_TOKENS if prices.output * 1e6 <= most), "flagship")


def _first(*values: Value | None) -> Value:
    return next(value for value in values if value is not None)
