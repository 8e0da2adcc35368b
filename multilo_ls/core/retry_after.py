import time
from contextlib import suppress
from email.utils import parsedate_to_datetime


def seconds_to_wait(header: str) -> float | None:
    """What a Retry-After header asks for, be it in seconds or as a date."""
    with suppress(ValueError):
        return max(0.0, float(header))
    with suppress(ValueError):
        return max(0.0, parsedate_to_datetime(header).timestamp() - time.time())
    return None
