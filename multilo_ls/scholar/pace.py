import asyncio
import time


class Pace:
    """One host's requests go one at a time, and no closer together than it asks."""

    def __init__(self, interval: float) -> None:
        self.interval = interval
        self.turn = asyncio.Lock()
        self._last = -float("inf")
        self._rest = 0.0, ""

    async def wait(self, at_least: float = 0.0) -> None:
        """Before each request of a turn."""
        await asyncio.sleep(max(at_least, self._last + self.interval - time.monotonic()))
        self._last = time.monotonic()

    def rest(self, seconds: float, reason: str) -> None:
        self._rest = time.monotonic() + seconds, reason

    @property
    def resting(self) -> str:
        """Why the host is being left alone for now, if it is."""
        until, reason = self._rest
        return reason if time.monotonic() < until else ""
