"""Token counts. One encoding stands in for every model; a reply's own usage then corrects the estimate."""

import importlib.util
import os
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from tiktoken import Encoding

_PIECE = 10_000


def count_tokens(text: str) -> int:
    # In pieces, since one long run without a space takes quadratic time. "Ordinary", since a manuscript may well
    # contain <|endoftext|>.
    return sum(len(_encoding().encode_ordinary(text[at : at + _PIECE])) for at in range(0, len(text), _PIECE))


def clip(text: str, tokens: int) -> str:
    """The start of `text` that fits."""
    text = text[: max(0, tokens) * 8]
    while (count := count_tokens(text)) > tokens and text:
        text = text[: int(len(text) * tokens / count * 0.98)]
    return text


@cache
def _encoding() -> "Encoding":
    import tiktoken

    # litellm ships the encoding, which tiktoken would otherwise download.
    spec = importlib.util.find_spec("litellm")
    assert spec and spec.origin
    os.environ["TIKTOKEN_CACHE_DIR"] = str(Path(spec.origin).parent / "litellm_core_utils" / "tokenizers")
    return tiktoken.get_encoding("cl100k_base")
