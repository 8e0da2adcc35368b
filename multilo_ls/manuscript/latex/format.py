import re
from collections import Counter

from multilo_ls.core.edit import Edit
from multilo_ls.core.lines import line_ending
from multilo_ls.core.span import Span
from multilo_ls.manuscript.format import Format
from multilo_ls.manuscript.latex.commands import CITE
from multilo_ls.manuscript.latex.scanner import LatexScanner
from multilo_ls.manuscript.macros import CiteMacros

_PARENTHETICAL = re.compile(r"\\(cite|citep|autocite|parencite|footcite|supercite)\b")
_OPEN_ARGUMENT = re.compile(r"\\([A-Za-z]+)\*?((?:\s*(?:\[[^\]]*\]|\([^()]*\)|\{[^{}]*\}))*)\s*\{([^{}]*)\Z")
_UNCOMMENTED = r"^(?:[^%\r\n\\]|\\.)*?"
_RESOURCE = re.compile(rf"{_UNCOMMENTED}\\addbibresource\b[^\r\n]*", re.MULTILINE)
_BIBLIOGRAPHY = re.compile(rf"{_UNCOMMENTED}\\bibliography\s*\{{[^}}]*(?=\}})", re.MULTILINE)
_BIBLATEX = re.compile(rf"{_UNCOMMENTED}\{{biblatex\}}[^\r\n]*", re.MULTILINE)
_BODY = re.compile(r"^\\begin\{document\}", re.MULTILINE)


class Latex(Format):
    name = "LaTeX"
    scanner = LatexScanner

    def cite(self, key: str, text: str) -> str:
        usual = Counter(_PARENTHETICAL.findall(text)).most_common(1)
        command = usual[0][0] if usual else "cite"
        return f"{'' if command in ('footcite', 'supercite') else '~'}\\{command}{{{key}}}"

    def replace_key(self, text: str, span: Span, key: str) -> Edit:
        return Edit(span, key)

    def add_key(self, text: str, marker: Span, last_key: Span, key: str) -> Edit:
        # Before the last key, so that a page number stays with the source that it belongs to.
        has_note = "]" in text[marker.start : last_key.start]
        return Edit.insert(last_key.start, f"{key},") if has_note else Edit.insert(last_key.end, f",{key}")

    def key_being_typed(self, before: str, macros: CiteMacros) -> str | None:
        if not (match := _OPEN_ARGUMENT.search(before)):
            return None
        name, place = match[1], re.sub(r"\[[^\]]*\]", "", match[2]).count("{")
        if (macro := macros.get(name)) and macro.braced_arguments:
            takes_keys = place in macro.key_arguments
        else:
            command = macro.command if macro else name
            takes_keys = bool(CITE.fullmatch(command)) and (place == 0 or command.endswith("s") or "vol" in command)
        return match[3].rpartition(",")[2].lstrip() if takes_keys else None

    def declare(self, text: str, bibliography: str) -> Edit | None:
        if listed := _BIBLIOGRAPHY.search(text):
            return Edit.insert(listed.end(), f",{bibliography.removesuffix('.bib')}")
        if line := _RESOURCE.search(text) or _BIBLATEX.search(text):
            return Edit.insert(line.end(), f"{line_ending(text)}\\addbibresource{{{bibliography}}}")
        if "\\printbibliography" in text and (body := _BODY.search(text)):  # The class loads biblatex.
            return Edit.insert(body.start(), f"\\addbibresource{{{bibliography}}}{line_ending(text)}")
        return None
