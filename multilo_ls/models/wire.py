"""A request as litellm's arguments, with what each provider needs and without what it would refuse."""

from collections.abc import Sequence
from typing import Any

from multilo_ls.models.client import litellm
from multilo_ls.models.exchange import Message, Request
from multilo_ls.models.model import Model

_SILENCE_SECONDS = {"hosted": 300, "local": 1800}  # A laptop can take many minutes to read a long prompt.
_INSIST_ON_A_KEY = ("openai", "anthropic", "litellm_proxy")
_TAKE_ANY_EFFORT = ("openai", "hosted_vllm", "lm_studio", "litellm_proxy")
_REASONING_FIELDS = ("thinking_blocks", "reasoning_content")


def arguments_for(model: Model, request: Request, key: str | None, streamed: bool) -> dict[str, Any]:
    effort, is_ollama = request.effort if model.reasoning else None, model.provider == "ollama_chat"
    messages = _messages(request.messages, reasoning_field(model))
    if is_ollama:
        # For a model that is not in its table, litellm asks Ollama's default address, and blocks while it waits.
        litellm().model_cost.setdefault(model.route, {"litellm_provider": model.provider})
    arguments = {
        "model": model.route,
        "api_base": model.api_base,
        # Their clients want one even for a server that doesn't.
        "api_key": key or ("none" if model.api_base and model.provider in _INSIST_ON_A_KEY else None),
        # Storing costs extra, and only an agent's requests, which have tools, repeat each other.
        "messages": _with_cache_markers(messages) if _is_claude(model) and request.tools else messages,
        "tools": list(request.tools) or None,
        "reasoning_effort": effort,
        # litellm would drop it for a model that it doesn't know.
        "allowed_openai_params": ["reasoning_effort"] if effort and model.provider in _TAKE_ANY_EFFORT else None,
        # Ollama cuts a prompt down to its small default window, and says nothing.
        "num_ctx": model.window if is_ollama else None,
        "stream": streamed,
        "stream_options": {"include_usage": True} if streamed else None,
        "timeout": _SILENCE_SECONDS["local" if model.local else "hosted"],
        "max_retries": 0,
    }
    return {name: value for name, value in arguments.items() if value is not None}


def reasoning_field(model: Model) -> str | None:
    """Where a provider wants its model's reasoning back, with the results of the calls. Others refuse both fields."""
    if _is_claude(model):
        return "thinking_blocks"
    return "reasoning_content" if model.provider in ("deepseek", "moonshot") else None


def _is_claude(model: Model) -> bool:
    return model.provider == "anthropic" or "claude" in model.name


def _messages(messages: Sequence[Message], reasoning: str | None) -> list[dict[str, Any]]:
    """Two messages of the user's in a row become one, as the templates of Gemma and Mistral demand."""
    sent: list[dict[str, Any]] = []
    for message in messages:
        if sent and sent[-1]["role"] == message["role"] == "user":
            sent[-1]["content"] = _joined(sent[-1]["content"], message["content"])
        else:
            sent.append({name: message[name] for name in message if name == reasoning or name not in _REASONING_FIELDS})
    return sent


def _joined(*contents: Any) -> Any:
    if all(isinstance(content, str) for content in contents):
        return "\n\n".join(contents)
    as_parts = ([{"type": "text", "text": content}] if isinstance(content, str) else content for content in contents)
    return [part for parts in as_parts for part in parts]


def _with_cache_markers(messages: list[dict[str, Any]]) -> list[dict[str, Any]]:
    """Anthropic's models cache only up to a marker: one after the instructions, and one at the end."""
    marker = {"cache_control": {"type": "ephemeral"}}
    first, last = messages[0], messages[-1]
    first |= marker
    if isinstance(last["content"], list):
        last["content"] = [*last["content"][:-1], last["content"][-1] | marker]
    else:
        last |= marker
    return messages
