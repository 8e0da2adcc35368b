import logging
from dataclasses import dataclass

from bs4 import UnicodeDammit

# It would tell standard error of lost characters, even in an empty file.
logging.getLogger("bs4.dammit").setLevel(logging.ERROR)


@dataclass(frozen=True, slots=True)
class Decoded:
    text: str
    """With its line ends as saved, and without a byte order mark."""
    encoding: str


def decode(data: bytes) -> Decoded:
    guess = UnicodeDammit(data, user_encodings=["utf-8", "windows-1252"])
    return Decoded(guess.unicode_markup or "", guess.original_encoding or "utf-8")
