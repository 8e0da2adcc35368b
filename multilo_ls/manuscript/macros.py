from collections.abc import Mapping
from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class CiteMacro:
    """A LaTeX command of the writer's own that cites."""

    command: str
    """The cite command that it comes down to."""
    braced_arguments: int = 0
    """0 for a mere alias, which takes the command's own arguments."""
    key_arguments: tuple[int, ...] = ()
    """Which of the braced arguments hold keys, from 0."""


UNREAD = CiteMacro("")
"""Stands for a command or environment inside which nothing cites."""

CiteMacros = Mapping[str, CiteMacro]
