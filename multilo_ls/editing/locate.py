"""From a model's "replace this with that" to the smallest edits, in the file's own wrapping and typography."""

from multilo_ls.core.edit import Edit, apply_edits
from multilo_ls.core.lines import line_ending
from multilo_ls.core.problem import Problem
from multilo_ls.core.span import Span
from multilo_ls.core.word_diff import word_edits
from multilo_ls.editing.intent import intended_changes
from multilo_ls.editing.matching import Match, find
from multilo_ls.editing.passages import LINE_BREAK
from multilo_ls.editing.typography import respelling
from multilo_ls.editing.wrapping import with_line_breaks

MAX_OLD_CHARACTERS = 50_000


def plan_edit(text: str, old: str, new: str) -> tuple[Span, tuple[Edit, ...]]:
    """Where `old` stands in the text, and the edits that make it say `new`."""
    if not old.strip():
        if text.strip():
            raise Problem("The old text is empty. To add text, quote the words next to the place and repeat them.")
        return Span(0, len(text)), word_edits(text, new)
    if len(old) > MAX_OLD_CHARACTERS:
        raise Problem(f"The old text is over {MAX_OLD_CHARACTERS:,} characters long. Edit a few paragraphs at a time.")
    old, new = LINE_BREAK.sub("\n", old), LINE_BREAK.sub("\n", new)
    if old.endswith("\n") and new and not new[-1].isspace():
        new += old[len(old.rstrip()) :]
    match = find(text, old)
    respell, ending = respelling(text, old, match), _ending_at(text, match.span)
    edits: list[Edit] = []
    for quoted, place, changes in _by_piece(match, intended_changes(text, match, old, new)):
        said = apply_edits(quoted.of(old), (change.shifted(-quoted.start) for change in changes))
        edits.append(Edit(place, respell(said).replace("\n", ending)))
    edits = with_line_breaks(text, edits)
    # Sparing a line break can take the space just outside the match instead.
    spans = [match.span, *(edit.span for edit in edits)]
    span = Span.covering(*spans)
    result = apply_edits(span.of(text), (edit.shifted(-span.start) for edit in edits))
    return match.span, tuple(edit.shifted(span.start) for edit in word_edits(span.of(text), result))


def _by_piece(match: Match, changes: list[Edit]) -> list[tuple[Span, Span, list[Edit]]]:
    """The changes, each with the whole pieces that it touches in the quotation and in the file."""
    groups: list[tuple[Span, Span, list[Edit]]] = []
    for change in changes:
        quoted, place = match.widened(change.span)
        if groups and quoted.start < groups[-1][0].end:
            first_quoted, first_place, earlier = groups.pop()
            groups.append(
                (Span(first_quoted.start, quoted.end), Span(first_place.start, place.end), [*earlier, change])
            )
        else:
            groups.append((quoted, place, [change]))
    return groups


def _ending_at(text: str, span: Span) -> str:
    """A file may mix its line ends, so those nearby count first."""
    following = LINE_BREAK.search(text, span.start)
    return following[0] if following else line_ending(text)
