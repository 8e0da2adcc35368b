"""The models that the writer can use, and the one that they chose."""

import asyncio
from datetime import date
from typing import get_args

from multilo_ls.core.problem import Problem
from multilo_ls.models.client import litellm, load_litellm
from multilo_ls.models.describe import api_base_of, describe, provider_of
from multilo_ls.models.endpoints import Served, served_by
from multilo_ls.models.keys import find_key, key_name
from multilo_ls.models.model import Model, Needs
from multilo_ls.project.choices import user_choices
from multilo_ls.project.settings import ModelSettings, Settings, Tier

AUTO = "auto"
TIERS: tuple[Tier, ...] = get_args(Tier)
NO_MODEL = (
    "No language model is chosen, so nothing was sent anywhere. Choose one with “Multilo: Choose Model” in VS Code, "
    "`:Multilo model` in Neovim or `multilo-ls models use NAME`, or set MULTILO_MODEL to a litellm name such as "
    "ollama_chat/NAME (and MULTILO_API_BASE for a server of your own)."
)


class Catalogue:
    """Made for one task, so that it sees the settings and the servers of that moment."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._served: dict[str, list[Served]] = {}

    def chosen_name(self, agent: str = "") -> str | None:
        remembered = user_choices().read().models
        return (agent and remembered.get(agent)) or self._settings.model or remembered.get("")

    async def choose(self, name: str | None, agent: str, tier: Tier) -> Model:
        if not (name := name or self.chosen_name(agent)):
            raise Problem(NO_MODEL)
        if name != AUTO:
            return await self.named(name)
        models = await self.own() or await self.usable()
        if not models:
            raise Problem("Auto found no model to pick from. Start a local server or set a provider's API key.")
        return best(models, tier)

    async def remember(self, name: str, agent: str = "") -> str:
        """Choose a model from now on, and say what that means."""
        model = None if name == AUTO else await self.named(name)
        with user_choices().change() as choices:
            choices.models[agent] = name
        if (in_force := self.chosen_name(agent)) != name:
            return f"{name} is remembered, but the setting `model` ({in_force}) comes first."
        where = (
            "Your text stays on this machine."
            if model and model.local
            else "What an agent reads may be sent to its provider."
        )
        return f"{f'The agent {agent} now uses' if agent else 'Agents now use'} {name}. {where}"

    async def named(self, name: str) -> Model:
        await load_litellm()
        settings = self._settings
        wanted = next((model for model in settings.models if model.name == name), ModelSettings(name=name))
        with_base = name if settings.model in (None, AUTO) else settings.model or name
        if settings.api_base and not wanted.api_base and with_base.partition("/")[0] == name.partition("/")[0]:
            wanted = wanted.model_copy(update={"api_base": settings.api_base})
        provider = provider_of(name)
        bare = name.removeprefix(f"{provider}/")
        if not wanted.api_base and provider in ("ollama_chat", "lm_studio", "hosted_vllm"):
            found = (served for served in await self._discovered() if (served.provider, served.id) == (provider, bare))
            if served := next(found, None):
                return describe(wanted.model_copy(update={"api_base": served.api_base}), served)
        api_base = api_base_of(wanted)
        listed = await self._served_by(api_base, wanted.key or key_name(provider)) if api_base else []
        # llama.cpp serves its one model under any name.
        matches = (served for served in listed if served.id in (bare, f"{bare}:latest") or len(listed) == 1)
        return describe(wanted, next(matches, None))

    async def own(self) -> list[Model]:
        """Those that the writer has named, in settings or by picking them."""
        names = [self._settings.model, *(model.name for model in self._settings.models)]
        names += user_choices().read().models.values()
        return [await self.named(name) for name in dict.fromkeys(names) if name and name != AUTO]

    async def usable(self) -> list[Model]:
        """The writer's own, those of running local servers, and those of each provider that has a key."""
        await load_litellm()
        models = await self.own()
        for served in await self._discovered():
            if served.runs_here is not None:
                models.append(
                    describe(ModelSettings(name=f"{served.provider}/{served.id}", api_base=served.api_base), served)
                )
        models += await asyncio.to_thread(_with_a_key)
        first_of_each = {model.name: model for model in reversed(models)}
        return sorted(first_of_each.values(), key=lambda model: (TIERS.index(model.tier), not model.local, model.name))

    async def answers(self, model: Model) -> bool:
        return bool(model.api_base and await self._served_by(model.api_base, model.key))

    async def _discovered(self) -> list[Served]:
        servers = await asyncio.gather(*(self._served_by(url, None) for url in self._settings.local_servers))
        return [served for listed in servers for served in listed]

    async def _served_by(self, api_base: str, key: str | None) -> list[Served]:
        if api_base not in self._served:
            self._served[api_base] = await served_by(api_base, key and await asyncio.to_thread(find_key, key))
        return self._served[api_base]


def best(models: list[Model], tier: Tier) -> Model:
    """The nearest to the tier that can call tools; among equals the roomiest, then the plainest name."""
    return min(
        models,
        key=lambda model: (
            bool(model.lacks(Needs(0, tools=True))),
            abs(TIERS.index(model.tier) - TIERS.index(tier)),
            -model.window,
            len(model.name),
        ),
    )


def _with_a_key() -> list[Model]:
    today = date.today().isoformat()
    rows = {
        name: row["litellm_provider"]
        for name, row in litellm().model_cost.items()
        if row.get("mode") == "chat" and row.get("deprecation_date", today) >= today and not name.startswith("ft:")
    }
    keyed = {provider for provider in set(rows.values()) & set(litellm().provider_list) if find_key(key_name(provider))}
    return [
        describe(ModelSettings(name=f"{provider}/{name.removeprefix(f'{provider}/')}"))
        for name, provider in rows.items()
        if provider in keyed
    ]
