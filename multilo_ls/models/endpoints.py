"""What a model server says about itself. These requests carry none of the writer's text."""

import asyncio
import ipaddress
from dataclasses import dataclass
from functools import cache
from typing import Any
from urllib.parse import urlsplit

import httpx

from multilo_ls.models.model import Prices

_TIMEOUT_SECONDS = 2.0
_LOCAL_OWNERS = ("llamacpp", "vllm")
_tls = cache(httpx.create_ssl_context)


@dataclass(frozen=True, slots=True)
class Served:
    """None where the server doesn't say."""

    id: str
    provider: str
    api_base: str
    window: int | None = None
    tools: bool | None = None
    vision: bool | None = None
    reasoning: bool | None = None
    runs_here: bool | None = None
    prices: Prices | None = None

    @property
    def name(self) -> str:
        return f"{self.provider}/{self.id}"

    def answers_to(self, bare_name: str) -> bool:
        return self.id in (bare_name, f"{bare_name}:latest")


def is_loopback(url: str) -> bool:
    host = ""
    try:
        host = urlsplit(url).hostname or ""
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


async def served_by(api_base: str, key: str | None = None) -> list[Served]:
    """The chat models of Ollama, LM Studio, llama.cpp, vLLM or a LiteLLM proxy. Empty if nothing answers."""
    root = api_base.rstrip("/").removesuffix("/v1")
    headers = {"Authorization": f"Bearer {key}"} if key else {}
    tls = await asyncio.to_thread(_tls)
    async with httpx.AsyncClient(
        headers=headers, timeout=_TIMEOUT_SECONDS, trust_env=not is_loopback(root), verify=tls
    ) as http:

        async def ask(path: str, body: object = None) -> dict[str, Any]:
            try:
                reply = await http.request("POST" if body else "GET", root + path, json=body)
                return dict(reply.raise_for_status().json())
            except (httpx.HTTPError, httpx.InvalidURL, ValueError, TypeError):
                return {}

        try:
            listed = (await ask("/v1/models")).get("data") or []
            if listed and all(model.get("owned_by") in _LOCAL_OWNERS for model in listed):
                props = await ask("/props") if listed[0]["owned_by"] == "llamacpp" else {}
                return [_llama_or_vllm(model, props, root) for model in listed]
            if not listed:
                return []
            if tags := (await ask("/api/tags")).get("models"):
                shown = await asyncio.gather(*(ask("/api/show", {"model": tag["name"]}) for tag in tags))
                pairs = zip(tags, shown, strict=True)
                return [
                    _ollama(tag, info, root) for tag, info in pairs if "embedding" not in info.get("capabilities", ())
                ]
            if studio := [model for model in (await ask("/api/v0/models")).get("data", ()) if "state" in model]:
                return [_lm_studio(model, root) for model in studio if model.get("type") != "embeddings"]
            if proxied := [model for model in (await ask("/model/info")).get("data", ()) if "model_info" in model]:
                return [_proxied(model, root) for model in proxied]
            return [Served(model["id"], "openai", f"{root}/v1", _window(model)) for model in listed]
        except (AttributeError, KeyError, TypeError):  # Some other program is listening on that port.
            return []


def _window(model: dict[str, Any]) -> int | None:
    sizes = (model.get(name) for name in ("max_model_len", "context_length", "context_window"))
    return next((size for size in sizes if isinstance(size, int) and size > 0), None)


def _llama_or_vllm(model: dict[str, Any], props: dict[str, Any], root: str) -> Served:
    window = _window(model) or props.get("default_generation_settings", {}).get("n_ctx")
    vision = props.get("modalities", {}).get("vision")
    return Served(model["id"], "hosted_vllm", f"{root}/v1", window, vision=vision, runs_here=True)


def _ollama(tag: dict[str, Any], info: dict[str, Any], root: str) -> Served:
    window = next((size for name, size in info.get("model_info", {}).items() if name.endswith(".context_length")), None)
    able = [
        ability in info["capabilities"] if "capabilities" in info else None
        for ability in ("tools", "vision", "thinking")
    ]
    in_the_cloud = bool(tag.get("remote_host") or info.get("remote_host"))
    return Served(tag["name"], "ollama_chat", root, window, able[0], able[1], able[2], runs_here=not in_the_cloud)


def _lm_studio(model: dict[str, Any], root: str) -> Served:
    window = model.get("loaded_context_length") or model.get("max_context_length")
    return Served(model["id"], "lm_studio", f"{root}/v1", window, vision=model.get("type") == "vlm", runs_here=True)


def _proxied(model: dict[str, Any], root: str) -> Served:
    info = model["model_info"]
    able = [info.get(f"supports_{ability}") for ability in ("function_calling", "vision", "reasoning")]
    window = info.get("max_input_tokens")
    return Served(
        model["model_name"], "litellm_proxy", root, window, able[0], able[1], able[2], False, Prices.listed_in(info)
    )
