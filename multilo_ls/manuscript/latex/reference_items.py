"""References that are written out in LaTeX, by hand or by BibTeX and Biber in a .bbl file."""

import re

from multilo_ls.core.span import Span
from multilo_ls.manuscript.block import DeclarationKind, plain
from multilo_ls.manuscript.latex.cites import TexArguments

ITEMS = {"bibitem": 0, "harvarditem": 2, "bib": 0, "entry": 0}
"""Each command, with how many braced arguments come before its key."""
_LONGEST_ITEM = 3000
_ITEM_END = re.compile(r"\\(?:bibitem|harvarditem|bib|endentry)\b|\\end\{(?:thebibliography|biblist)\}|\Z")
# These two names are also those of other things, such as the lines of a CV.
_TYPE_AND_FIELDS = {
    "bib": re.compile(r"\{\w+\}\s*\{\s*\w+\s*="),
    "entry": re.compile(r"\{\w+\}\{[^{}]*\}(?:\{\d*\})?\s*\\"),
}
_TITLE = re.compile(r"\\field\{title\}(?=\{)|\btitle\s*=(?=\s*\{)")
_MARKUP = re.compile(r"(?<!\\)%.*|\\bib(?:info|field)\s*\{\w+\}|\\[A-Za-z]+|\\.|[{}]")


class ReferenceItems(TexArguments):
    def reference_item(self, command: str) -> bool:
        before, has_fields = self.at, _TYPE_AND_FIELDS.get(command)
        self.options()
        *_, keys = [self.argument() for _ in range(ITEMS[command] + 1)]
        if has_fields and not (keys and has_fields.match(self.text, self.at)):
            self.at = before
            return False
        words = plain(_MARKUP.sub("", self._words(bool(has_fields)).of(self.text)).replace("~", " "))
        for key, span in self.keys_in(keys):
            self.declare(DeclarationKind.BIBITEM, key, span, words)
        return True

    def _words(self, has_fields: bool) -> Span:
        """The title, where it stands apart, and otherwise the whole item."""
        start = self.at
        ending = _ITEM_END.search(self.text, start, start + _LONGEST_ITEM)
        words = Span(start, ending.start() if ending else start)
        if has_fields and (field := _TITLE.search(self.text, start, words.end)):
            self.at = field.end()
            words, self.at = self.argument() or words, start
        return words
