from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from multilo_ls.project.settings import Tier

ASSUMED_WINDOW = 32_768
_LONG_CONTEXT = 200_000


def room_in(window: int) -> int:
    """The largest request that leaves space for an answer."""
    return window - min(window // 4, 8_192)


@dataclass(frozen=True, slots=True)
class Prices:
    """US dollars a token."""

    input: float
    output: float
    cache_read: float
    cache_write: float

    @classmethod
    def listed_in(cls, row: Mapping[str, Any]) -> "Prices | None":
        """From a row of litellm's table, or a proxy's. They give 0 for a price that nobody has entered."""
        if not (price := row.get("input_cost_per_token")):
            return None
        cached = (row.get(f"cache_{use}_input_token_cost") or price for use in ("read", "creation"))
        return cls(price, row.get("output_cost_per_token") or price, *cached)


@dataclass(frozen=True, slots=True)
class Needs:
    """What one turn asks of a model."""

    tokens: int
    tools: bool = False
    images: bool = False


@dataclass(frozen=True, slots=True)
class Model:
    name: str
    """As the writer knows it."""
    provider: str
    route: str
    """The name that litellm is given."""
    api_base: str | None = None
    key: str | None = None
    """The name of its key."""
    window: int = ASSUMED_WINDOW
    tools: bool = True
    vision: bool = False
    reasoning: bool = False
    local: bool = False
    tier: Tier = "balanced"
    prices: Prices | None = None

    @property
    def room(self) -> int:
        return room_in(self.window)

    @property
    def badges(self) -> list[str]:
        has = {"tools": self.tools, "reasoning": self.reasoning, "vision": self.vision}
        return [
            badge
            for badge, true in (has | {"long context": self.window >= _LONG_CONTEXT, "local": self.local}).items()
            if true
        ]

    @property
    def profile(self) -> str:
        """What a picker shows beside the name."""
        price = "free" if self.local else "price unknown"
        if self.prices:
            price = f"${self.prices.input * 1e6:.2f} in, ${self.prices.output * 1e6:.2f} out per million tokens"
        return " · ".join([*self.badges, f"{self.window // 1000:,}k window", price])

    def lacks(self, needs: Needs) -> str | None:
        if needs.tools and not self.tools:
            return "tool calling"
        if needs.images and not self.vision:
            return "image input"
        return f"room for {needs.tokens:,} tokens and an answer" if needs.tokens > self.room else None

    def cost(self, fresh: int, output: int = 0, cache_read: int = 0, cache_write: int = 0) -> float | None:
        if not (prices := self.prices):
            return 0.0 if self.local else None
        cached = cache_read * prices.cache_read + cache_write * prices.cache_write
        return fresh * prices.input + output * prices.output + cached
