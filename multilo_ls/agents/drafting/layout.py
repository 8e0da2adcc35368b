"""Where a draft goes in a manuscript.

An approved outline stands in the manuscript itself, as a comment under each heading. So the writer can edit it, undo
takes it back, and any later run can go on from it.
"""

import re
from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from itertools import takewhile

from multilo_ls.agents.length import Length
from multilo_ls.core.edit import Edit, apply_edits
from multilo_ls.core.lines import line_ending
from multilo_ls.core.problem import Problem
from multilo_ls.core.span import Span
from multilo_ls.editing.passages import LINE_BREAK
from multilo_ls.manuscript.block import Heading, plain
from multilo_ls.manuscript.formats import LATEX, TYPST
from multilo_ls.manuscript.latex.commands import HEADING_LEVELS
from multilo_ls.manuscript.manuscript import Manuscript

_PLAN = re.compile(r"^(?:<!-- To draft\b(?s:.*?)-->|(?:%|//) To draft\b[^\r\n]*)", re.MULTILINE)
_BACK_MATTER = re.compile(
    r"references|bibliography|works cited|acknowledg|appendi|supplement|funding|author contrib|competing|conflicts? of"
    r"|(?:data|code)\b.*availab",
    re.IGNORECASE,
)
_CLOSING = re.compile(
    r"^(?:\\(?:end\{document|bibliography|printbibliography|begin\{thebibliography|appendix|backmatter)|#bibliography)",
    re.MULTILINE,
)


@dataclass(frozen=True, slots=True)
class Section:
    heading: Heading
    titles: tuple[str, ...]
    """Of the headings above it, and then its own."""
    whole: Span
    body: Span
    """Below the heading's line, and above its first subsection."""


@dataclass(frozen=True)
class Layout:
    manuscript: Manuscript

    @cached_property
    def sections(self) -> list[Section]:
        text, placed = self.manuscript.text, self.manuscript.sections
        found: list[Section] = []
        for index, (heading, whole) in enumerate(placed):
            line = LINE_BREAK.search(text, heading.span.end)
            start = line.start() if line else len(text)
            following = placed[index + 1][1].start if index + 1 < len(placed) else len(text)
            body = Span(start, max(start, self._closing(start, following)))
            above = next((one.titles for one in reversed(found) if one.heading.level < heading.level), ())
            end = max(start, self._closing(start, whole.end))
            found.append(Section(heading, (*above, heading.title), Span(whole.start, end), body))
        return found

    def find(self, address: str) -> Section | None:
        """An address is a title, with those above it where need be: "Study 2 > Discussion"."""
        *above, title = _titles(address)
        found = [section for section in self.sections if _names(title, section.heading.title)]
        for name in above:
            found = [section for section in found if any(_names(name, one) for one in section.titles[:-1])]
        if len(found) > 1 and len(found := [section for section in found if self.plan(section)]) != 1:
            raise Problem(f'Several headings read "{title}". Name the one above it too, as in "Study 2 > {title}".')
        return found[0] if found else None

    def section(self, address: str) -> Section:
        if not (section := self.find(address)):
            raise Problem(f'There is no heading "{address}". New ones come from propose_outline.')
        return section

    def plan(self, section: Section) -> Span | None:
        found = _PLAN.search(self.manuscript.text, section.body.start, section.body.end)
        return Span(*found.span()) if found else None

    def plans(self) -> str:
        """Each under its address, for a model that can't be shown the whole file."""
        planned = ((section, plan) for section in self.sections if (plan := self.plan(section)))
        return "\n".join(f"{' > '.join(section.titles)}\n{plan.of(self.manuscript.text)}" for section, plan in planned)

    def planned_length(self, plan: Span) -> Length | None:
        return Length.asked_in(plan.of(self.manuscript.text).partition(":")[0])

    def prose(self, section: Section) -> Span | None:
        """From its first line of prose to its last, which leaves out the labels, code and commands around them."""
        text, masked = self.manuscript.text, "".join(block.prose for block in self.manuscript.blocks)
        lines = re.compile(r"[^\r\n]+").finditer(text, section.body.start, section.body.end)
        spoken = [line for line in lines if plain(masked[line.start() : line.end()]).strip("\u2029\ufffc ")]
        return Span(spoken[0].start(), spoken[-1].end()) if spoken else None

    def with_plan(self, section: Section, length: Length, points: str) -> "Layout":
        # knitr runs an inline expression even in a comment.
        syntax, words = self.manuscript.format, f"To draft, {length}: {' '.join(points.replace('`', '').split())}"
        comment = {LATEX: f"% {words}", TYPST: f"// {words}"}.get(syntax, f"<!-- {re.sub('--+', '–', words)} -->")
        earlier = self.plan(section)
        return self._changed(Edit(earlier, comment)) if earlier else self._with_block(section.body.end, comment)

    def with_heading(self, address: str, before: str) -> "Layout":
        """A new heading goes at the end of the one above it. With none above it, it goes `before` another."""
        if self.find(address):
            return self
        *above, title = _titles(address)
        layout = self.with_heading(" > ".join(above), before) if above else self
        if above and (parent := layout.find(" > ".join(above))):
            offset, level = parent.whole.end, parent.heading.level + 1
        else:
            offset, level = self._place_for_heading(before)
        layout = layout._with_block(offset, self._heading(title, level))
        if not layout.find(address):
            raise Problem(f'"{title}" can\'t be made a heading there. Give its title in plain words.')
        return layout

    def _place_for_heading(self, before: str) -> tuple[int, int]:
        sections, text = self.sections, self.manuscript.text
        if before:
            following = self.section(before)
            return following.whole.start, following.heading.level
        levels = Counter(section.heading.level for section in sections)
        usual = HEADING_LEVELS["section"] if self.manuscript.format is LATEX else 1
        # A level that stands alone above the others is the title's.
        level = min((one for one in levels if levels[one] > 1), default=max(levels, default=usual))
        # Only what closes the file: a thesis opens with its acknowledgements, and an appendix may be a file of its own.
        peers = [one for one in sections if one.heading.level <= level and not (one is sections[0] and self.prose(one))]
        back = list(takewhile(lambda one: _BACK_MATTER.match(one.heading.title), reversed(peers)))
        end = self._closing(sections[-1].body.start if sections else 0, len(text))
        return back[-1].whole.start if back else end, level

    def _heading(self, title: str, level: int) -> str:
        if self.manuscript.format is LATEX:
            command = list(HEADING_LEVELS)[min(level, len(HEADING_LEVELS)) - 1]
            escaped = re.sub(r"(?<!\\)([%&#_])", r"\\\1", title)
            return f"\\{command}{{{escaped}}}"
        return f"{('=' if self.manuscript.format is TYPST else '#') * level} {title}"

    def _closing(self, start: int, end: int) -> int:
        """Where the reference list or the end of the document comes, if that is before `end`."""
        found = _CLOSING.search(self.manuscript.text, start, end)
        return found.start() if found else end

    def _with_block(self, offset: int, block: str) -> "Layout":
        """With a blank line on either side."""
        text = self.manuscript.text
        head, ending = text[:offset], line_ending(text)
        breaks = len(LINE_BREAK.findall(head, len(head.rstrip()))) if head.strip() else 2
        return self._changed(Edit.insert(offset, ending * (2 - breaks) + block + ending * (1 + (offset < len(text)))))

    def _changed(self, edit: Edit) -> "Layout":
        old = self.manuscript
        return Layout(Manuscript.read(apply_edits(old.text, [edit]), old.format, old, old.macros))


def _titles(address: str) -> list[str]:
    return [" ".join(title.lstrip("#= ").split()) for title in address.split(" > ")]


def _names(name: str, title: str) -> bool:
    """Whatever the case and punctuation, and with or without a number before the title or a subtitle after it."""
    spellings = (title, title.lstrip("0123456789. "), title.partition(":")[0])
    return re.findall(r"\w+", name.casefold()) in (re.findall(r"\w+", one.casefold()) for one in spellings)
