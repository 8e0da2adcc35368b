"""What the model has been shown. It is read off the conversation, so it holds for every tool, and after a resume."""

import re
from collections.abc import Iterator, Sequence
from functools import cached_property

from multilo_ls.agents.conversation import Entry
from multilo_ls.library.source import Source

_CODE_TOOLS = ("run_code", "run_native")
_SENTENCE_END = re.compile(r"(?<=[.!?。])\s+|\n\n")
_TELLING_LENGTH = 30
"""A shorter sentence could have come from anywhere."""


class Evidence:
    def __init__(self, entries: Sequence[Entry]) -> None:
        """Results that came after the model's last reply don't count, as it wrote that without them."""
        last = max((index for index, entry in enumerate(entries) if entry.kind == "reply"), default=0)
        self._entries = entries[:last]

    def passages_read(self, source: Source) -> list[str]:
        texts = source.abstract, source.notes, *(page.text for page in source.pages())
        sentences = (" ".join(sentence.split()) for text in texts for sentence in _SENTENCE_END.split(text))
        telling = (one for one in sentences if len(one) >= _TELLING_LENGTH and one.rstrip(".") not in source.title)
        return [sentence for sentence in telling if sentence in self._shown]

    def code_runs(self) -> Iterator[tuple[str, str]]:
        """The arguments of each, and what it printed."""
        calls: dict[str, dict[str, str]] = {}
        for entry in self._entries:
            calls |= {call["id"]: call["function"] for call in entry.message.get("tool_calls", ())}
            if entry.kind == "result" and (call := calls[entry.message["tool_call_id"]])["name"] in _CODE_TOOLS:
                yield call["arguments"], entry.text

    @cached_property
    def _shown(self) -> str:
        return " ".join(word for entry in self._entries if entry.kind != "reply" for word in entry.text.split())
