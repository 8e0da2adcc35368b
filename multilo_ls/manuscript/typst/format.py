import json
import re

from multilo_ls.core.edit import Edit
from multilo_ls.core.lines import line_ending
from multilo_ls.core.span import Span
from multilo_ls.manuscript.format import Format
from multilo_ls.manuscript.macros import CiteMacros
from multilo_ls.manuscript.typst.code import LABEL, NAMED_ARGUMENTS
from multilo_ls.manuscript.typst.scanner import TypstScanner

_WRITABLE_AS_LABEL = re.compile(rf"{LABEL}(?<![.:])")
_BEING_TYPED = re.compile(r"(?:(?<![\w\\])@|cite\(\s*<)([\w:.-]*)\Z")
_BIBLIOGRAPHY = re.compile(rf'^(?:(?!//).)*?\bbibliography\({NAMED_ARGUMENTS}(?:(\()|("[^"]*"))', re.MULTILINE)


class Typst(Format):
    name = "Typst"
    scanner = TypstScanner

    def cite(self, key: str, text: str) -> str:
        return f" @{key}" if _WRITABLE_AS_LABEL.fullmatch(key) else f" #cite(label({_string(key)}))"

    def replace_key(self, text: str, span: Span, key: str) -> Edit:
        opener = text[span.start - 1]
        if _WRITABLE_AS_LABEL.fullmatch(key) or opener == '"':
            return Edit(span, key)
        if opener == "<":
            return Edit(Span(span.start - 1, span.end + text.startswith(">", span.end)), f"label({_string(key)})")
        return Edit(Span(span.start - 1, span.end), self.cite(key, text).lstrip())

    def add_key(self, text: str, marker: Span, last_key: Span, key: str) -> Edit:
        return Edit.insert(marker.end, self.cite(key, text))

    def key_being_typed(self, before: str, macros: CiteMacros) -> str | None:
        return match[1] if (match := _BEING_TYPED.search(before)) else None

    def declare(self, text: str, bibliography: str) -> Edit | None:
        name, end = _string(bibliography), line_ending(text)
        if not (call := _BIBLIOGRAPHY.search(text)):
            return Edit.insert(len(text), f"{end}#bibliography({name}){end}")
        return Edit.insert(call.end(), f"{name}, ") if call[1] else Edit(Span(*call.span(2)), f"({call[2]}, {name})")


def _string(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)
