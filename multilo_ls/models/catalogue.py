"""The models that the writer can use, and the one that they chose."""

import asyncio
from datetime import date
from typing import Any, get_args

from multilo_ls.core.problem import Problem
from multilo_ls.models.client import litellm, load_litellm
from multilo_ls.models.describe import LOCAL_PROVIDERS, api_base_of, bare_name, describe, provider_of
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
        self.auto_pool: list[Model] = []

    def chosen_name(self, agent: str = "") -> str | None:
        remembered = user_choices().read().models
        return (agent and remembered.get(agent)) or self._settings.model or remembered.get("")

    async def choose(self, name: str | None, agent: str, tier: Tier, local_only: bool = False) -> Model:
        """`tier` and `local_only` describe the job, for Auto."""
        if not (name := name or self.chosen_name(agent)):
            raise Problem(NO_MODEL)
        if name != AUTO:
            return await self.named(name)
        self.auto_pool = await self.own() or await self.usable()
        if not self.auto_pool:
            raise Problem("Auto found no model to pick from. Start a local server or set a provider's API key.")
        local = [model for model in await self.stand_ins() if model.local] if local_only else []
        return best(local or self.auto_pool, tier)

    async def stand_ins(self) -> list[Model]:
        """Those that may take a turn from the chosen one. A key that happens to be set is no consent to that."""
        return [*(self.auto_pool or await self.own()), *(model for model in await self._running() if model.local)]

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
        if not wanted.api_base and await self._is_at_api_base(name):
            wanted = wanted.model_copy(update={"api_base": settings.api_base})
        provider = provider_of(name, wanted.api_base)
        bare = bare_name(name, provider)
        has_address = wanted.api_base or api_base_of(wanted) != LOCAL_PROVIDERS.get(provider)
        if not has_address and provider in (*LOCAL_PROVIDERS, "litellm_proxy"):
            found = (
                served for served in await self._discovered() if served.provider == provider and served.answers_to(bare)
            )
            if served := next(found, None):
                return describe(wanted.model_copy(update={"api_base": served.api_base}), served)
        api_base = api_base_of(wanted)
        listed = await self._served_by(api_base, wanted.key or key_name(provider)) if api_base else []
        return describe(
            wanted, next((served for served in listed if served.answers_to(bare)), None) or _unlisted(listed)
        )

    async def own(self) -> list[Model]:
        """Those that the writer has named, in settings or by picking them."""
        names = [self._settings.model, *(model.name for model in self._settings.models)]
        names += user_choices().read().models.values()
        return [await self.named(name) for name in dict.fromkeys(names) if name and name != AUTO]

    async def usable(self) -> list[Model]:
        """The writer's own, those of running local servers, and those of each provider that has a key."""
        await load_litellm()
        models = [*await self.own(), *await self._running(), *await asyncio.to_thread(_with_a_key)]
        first_of_each = {model.name: model for model in reversed(models)}
        return sorted(first_of_each.values(), key=lambda model: (TIERS.index(model.tier), not model.local, model.name))

    async def answers(self, model: Model) -> bool:
        return bool(model.api_base and await self._served_by(model.api_base, model.key))

    async def _is_at_api_base(self, name: str) -> bool:
        """The setting `api_base` belongs to the provider of the setting `model`, and to the models that it lists."""
        api_base, main = self._settings.api_base, self._settings.model
        if not api_base or not main or main == AUTO:
            return bool(api_base)
        same_provider = provider_of(name, api_base) == provider_of(main, api_base)
        return same_provider or any(served.name == name for served in await self._at_api_base())

    async def _at_api_base(self) -> list[Served]:
        api_base, main = self._settings.api_base, self._settings.model
        provider = provider_of(main, api_base) if api_base and main and main != AUTO else "litellm_proxy"
        return await self._served_by(api_base, key_name(provider)) if api_base else []

    async def _running(self) -> list[Model]:
        """At `api_base`, and on this machine, where only a server that shows what it is counts."""
        found = [*await self._at_api_base(), *(one for one in await self._discovered() if one.runs_here is not None)]
        return [describe(ModelSettings(name=served.name, api_base=served.api_base), served) for served in found]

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


def _unlisted(listed: list[Served]) -> Served | None:
    """What holds for a name that the server doesn't list. llama.cpp serves its one model under any name."""
    if not listed or (len(listed) == 1 and listed[0].provider == "hosted_vllm"):
        return next(iter(listed), None)
    runs_here = False if listed[0].provider == "litellm_proxy" else None
    return Served("", listed[0].provider, listed[0].api_base, runs_here=runs_here)


def _writes_text(row: dict[str, Any]) -> bool:
    """Rows without a price are mostly experiments and tools, which Auto must not pick."""
    is_for_speech = row.get("supports_audio_output") or "text" not in row.get("supported_output_modalities", ["text"])
    return row.get("mode") == "chat" and bool(row.get("input_cost_per_token")) and not is_for_speech


def _with_a_key() -> list[Model]:
    today = date.today().isoformat()
    rows = {
        name: row["litellm_provider"]
        for name, row in litellm().model_cost.items()
        if _writes_text(row) and row.get("deprecation_date", today) >= today and not name.startswith("ft:")
    }
    hosted = set(rows.values()) & set(litellm().provider_list) - {"ollama", *LOCAL_PROVIDERS}
    keyed = {provider for provider in hosted if find_key(key_name(provider))}
    return [
        describe(ModelSettings(name=f"{provider}/{name.removeprefix(f'{provider}/')}"))
        for name, provider in rows.items()
        if provider in keyed
    ]
