"""What went wrong with a request, in plain words, and whether trying again can help."""

import re
from collections.abc import Iterator

from multilo_ls.core.problem import Problem
from multilo_ls.core.retry_after import seconds_to_wait
from multilo_ls.models.client import litellm
from multilo_ls.models.keys import redact
from multilo_ls.models.model import Model

_TOO_LONG = re.compile(r"context (?:length|window|size)|prompt is too long|too many tokens", re.IGNORECASE)
_WINDOW = re.compile(r"context (?:length|window|size)(?: is| of| of only)? \(?(\d{4,})|> (\d{4,}) maximum")
_UNREACHABLE = re.compile(r"connection error|cannot connect|connect call failed|connection refused", re.IGNORECASE)
# The second is a LiteLLM proxy's answer to any key but its master key, if it has no database of keys.
_NO_KEY = re.compile(r"missing credentials|no connected db", re.IGNORECASE)
_WRAPPERS = re.compile(r"^(?:(?:litellm\.)?\w+(?:Error|Exception)(?::| -) *)+")


class TooLong(Problem):
    """The request did not fit the model's window."""

    def __init__(self, message: str, window: int | None = None) -> None:
        super().__init__(message)
        self.window = window


class Passing(Problem):
    def __init__(self, message: str, retry_after: float | None = None, attempts: int = 6) -> None:
        super().__init__(message)
        self.retry_after, self.attempts = retry_after, attempts


class BrokenStream(Passing):
    def __init__(self, message: str, retry_after: float | None = None) -> None:
        super().__init__(message, retry_after, attempts=3)


class StreamRefused(BrokenStream):
    pass


def explain(error: Exception, model: Model) -> Problem:
    errors = litellm().exceptions
    said = redact(_WRAPPERS.sub("", str(getattr(error, "message", error))).partition("\nTraceback")[0].strip())[:400]
    status = getattr(error, "status_code", None)
    if isinstance(error, errors.ContextWindowExceededError) or (status != 429 and _TOO_LONG.search(said)):
        window = _WINDOW.search(said)
        return TooLong(
            f"The request is too long for {model.name}: {said}", int(window[1] or window[2]) if window else None
        )
    if status in (400, 422, 501) and re.search(r"\bstream", said, re.IGNORECASE):
        return StreamRefused(f"{model.name} refuses to stream its reply: {said}", retry_after=0)
    if status in (401, 403) or _NO_KEY.search(said):
        return Problem(
            f"{model.name} refused the key, or there is none. Set {model.key} in the environment, "
            f"or store it with `multilo-ls models key {model.key}`. It said: {said}"
        )
    if status == 429 and "insufficient_quota" not in str(error):
        return Passing(f"{model.name} is limiting requests.", _retry_after(error))
    where = redact(re.sub(r"//[^/]*@", "//", model.api_base or model.provider))
    if status in (404, 405):
        return Problem(
            f"{model.name} was not found at {where}. Check its name, and the address, which for an "
            f"OpenAI-compatible server ends in /v1. It said: {said}"
        )
    if _UNREACHABLE.search(said):
        return Passing(f"{model.name} can't be reached at {where}. Check the address, and that it is up.", attempts=2)
    if status is None or status in (408, 409) or status >= 500:
        return Passing(f"{model.name} failed to answer: {said.rstrip('.')}.", _retry_after(error), attempts=4)
    return Problem(f"{model.name} refused the request: {said}")


def _retry_after(error: Exception) -> float | None:
    return seconds_to_wait(next(filter(None, (headers.get("retry-after") for headers in _headers(error))), ""))


def _headers(error: Exception) -> Iterator[dict[str, str]]:
    """litellm keeps a reply's headers in a different place for each provider."""
    response = getattr(error, "response", None)
    for holder, name in ((error, "litellm_response_headers"), (error, "headers"), (response, "headers")):
        yield {key.lower(): value for key, value in (getattr(holder, name, None) or {}).items()}
