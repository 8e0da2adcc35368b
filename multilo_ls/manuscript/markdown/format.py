import json
import re
from bisect import bisect_left, bisect_right

import yaml

from multilo_ls.core.edit import Edit
from multilo_ls.core.lines import line_ending
from multilo_ls.core.span import Span
from multilo_ls.manuscript.format import Format
from multilo_ls.manuscript.macros import CiteMacros
from multilo_ls.manuscript.markdown.front_matter import FRONT_MATTER, SURELY_METADATA, fields
from multilo_ls.manuscript.markdown.inline import BARE_KEY, KEY_START
from multilo_ls.manuscript.markdown.scanner import MarkdownScanner, PlainTextScanner

_BEING_TYPED = re.compile(rf"(?:{KEY_START}\{{?|\{{cite(?::\w+)?\}}`(?:[^`]*, ?)?)([^\s@;,`\[\]{{}}]*)\Z")
_MYST_ROLE = re.compile(r"(?<!`)\{cite(?::\w+)?\}`\w")
_BEFORE_METADATA = re.compile(rf"\n\r?\n(?=---\r?\n{SURELY_METADATA})")


class Markdown(Format):
    name = "Markdown"
    scanner = MarkdownScanner

    def block_ends(self, text: str) -> list[int]:
        """Metadata is one block, blank lines or not."""
        ends = super().block_ends(text)
        for start in (0, *(later.end() for later in _BEFORE_METADATA.finditer(text))):
            if metadata := FRONT_MATTER.match(text, start):
                del ends[bisect_right(ends, start) : bisect_left(ends, metadata.end())]
        return ends

    def cite(self, key: str, text: str) -> str:
        return f" {{cite:p}}`{key}`" if _MYST_ROLE.search(text) else f" [@{_quoted(key)}]"

    def replace_key(self, text: str, span: Span, key: str) -> Edit:
        return Edit(span, _quoted(key) if text.endswith("@", 0, span.start) else key)

    def add_key(self, text: str, marker: Span, last_key: Span, key: str) -> Edit:
        if text[marker.start] == "{":
            return Edit.insert(marker.end - 1, f",{key}")
        if text[marker.start] == "[":
            return Edit.insert(marker.end - 1, f"; @{_quoted(key)}")
        return Edit.insert(marker.end, self.cite(key, text))

    def key_being_typed(self, before: str, macros: CiteMacros) -> str | None:
        return match[1] if (match := _BEING_TYPED.search(before)) else None

    def declare(self, text: str, bibliography: str) -> Edit | None:
        if front := FRONT_MATTER.match(text):
            edit = declare_in_yaml(front["yaml"], bibliography)
            return edit and edit.shifted(front.start("yaml"))
        end = line_ending(text)
        return Edit.insert(0, f"---{end}bibliography: {json.dumps(bibliography, ensure_ascii=False)}{end}---{end}{end}")


class PlainText(Markdown):
    name = "plain text"
    scanner = PlainTextScanner

    def declare(self, text: str, bibliography: str) -> Edit | None:
        return None


def declare_in_yaml(text: str, bibliography: str) -> Edit | None:
    if (found := fields(text)) is None:
        return None
    name, end = json.dumps(bibliography, ensure_ascii=False), line_ending(text)
    if not (node := found.get("bibliography")):
        return Edit.insert(len(text), f"{'' if text.endswith(end) else end}bibliography: {name}{end}")
    if isinstance(node, yaml.SequenceNode) and node.value:
        last = node.value[-1]
        dash = text[last.start_mark.index - last.start_mark.column : last.start_mark.index]
        return Edit.insert(last.end_mark.index, f", {name}" if node.flow_style else f"{end}{dash}{name}")
    assert node.start_mark and node.end_mark
    kept = [json.dumps(node.value, ensure_ascii=False)] if node.value and isinstance(node.value, str) else []
    space = " " * (node.start_mark.index == node.end_mark.index)
    return Edit(Span(node.start_mark.index, node.end_mark.index), f"{space}[{', '.join([*kept, name])}]")


def _quoted(key: str) -> str:
    return key if re.fullmatch(BARE_KEY, key) else f"{{{key}}}"
