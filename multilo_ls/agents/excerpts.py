"""Parts of a file that fit the model's window."""

from pathlib import Path

from multilo_ls.core.problem import Problem
from multilo_ls.core.span import Span
from multilo_ls.editing.reading import read
from multilo_ls.manuscript.block import Heading
from multilo_ls.manuscript.formats import format_of
from multilo_ls.models.tokens import clip


def sections(path: Path, text: str) -> list[tuple[Heading, Span]]:
    return read(path, text).sections if format_of(path) else []


def section_named(path: Path, text: str, name: str) -> Span:
    """Where titles repeat, "Study 2 > Results" tells them apart."""
    known = sections(path, text)
    above, _, title = name.rpartition(" > ")
    if above:
        parent = section_named(path, text, above)
        known = [(heading, span) for heading, span in known if parent.contains(span) and span != parent]
    wanted = _slug(title)
    matches = [span for heading, span in known if _slug(heading.title) == wanted]
    if not (matches := matches or [span for heading, span in known if wanted in _slug(heading.title)]):
        raise Problem(f'{path.name} has no section "{name}". Its outline:\n{outline(path, text, 1000)}')
    return matches[0]


def outline(path: Path, text: str, tokens: int) -> str:
    """With fewer levels if need be."""
    known = sections(path, text)
    lines = ""
    for deepest in sorted({heading.level for heading, _ in known}, reverse=True):
        shown = ((heading, len(span.of(text).split())) for heading, span in known if heading.level <= deepest)
        lines = "\n".join(f"{'#' * heading.level} {heading.title} ({words} words)" for heading, words in shown)
        if clip(lines, tokens) == lines:
            break
    return clip(lines, tokens) or "(no headings)"


def pages(text: str, tokens: int) -> list[Span]:
    """Consecutive parts that each fit, cut between paragraphs or lines where they can be."""
    found: list[Span] = []
    start = 0
    while start < len(text) or not found:
        end = start + max(len(clip(text[start : start + tokens * 8], tokens)), 1)
        if end < len(text):
            cuts = (text.rfind(gap, (start + end) // 2, end) + len(gap) for gap in ("\n\n", "\n", " "))
            end = next((cut for cut in cuts if cut > (start + end) // 2), end)
        found.append(Span(start, min(end, len(text))))
        start = end
    return found


def around(text: str, focus: Span, tokens: int) -> Span:
    """The part in hand: from a little before `focus`, as much as fits."""
    lead = max(0, focus.start - tokens // 2)
    start = text.find("\n", lead, focus.start) + 1 or (lead and focus.start)
    return pages(text[start : start + tokens * 8], tokens)[0].shifted(start)


def _slug(title: str) -> str:
    return "".join(filter(str.isalnum, title.casefold()))
