"""A writer types while two runs edit, and now and then undoes a run or restores a version."""

import random
import re
from contextlib import suppress
from itertools import count

import pytest

from multilo_ls.core.edit import Edit, Revision
from multilo_ls.core.span import Span
from multilo_ls.editing.rebase import Conflict

# Each keystroke is a letter that occurs nowhere else, so that it can be followed.
TYPED = re.compile("[\uac00-\ud7a3]")
COMMON = ["the", "the", "of", "a", "Pond", "was", "deep", "and", "frogs", "in"]


class Afternoon:
    def __init__(self, study, seed):
        self.study, self.chance = study, random.Random(seed)
        self.letters, self.numbers = map(chr, count(0xAC00)), count()
        self.typed, self.planned, self.runs = set(), [], ["A", "B"]
        study.open("\n\n".join(" ".join(self.sentence() for _ in range(3)) for _ in range(3)) + "\n")
        apply = study.editor.apply

        async def apply_among_keystrokes(revision):
            if self.chance.random() < 0.2:
                self.type()
            return await apply(revision)

        study.editor.apply = apply_among_keystrokes

    def sentence(self, word=None):
        return " ".join(["So", *self.chance.choices(COMMON, k=3), word or "it", self.chance.choice(COMMON)]) + "."

    def type(self):
        text, letter = self.study.text, next(self.letters)
        at = self.chance.randint(0, len(text))
        keys = self.chance.choice([letter, f" {letter} ", f" the {letter}", f"\n\n{self.sentence(letter)} "])
        erased = 0 if TYPED.search(text, at, at + 8) else self.chance.choice([0, 0, 0, 1, 8])
        self.study.editor.buffers[self.study.paper] = text[:at] + keys + text[at + erased :]
        self.typed.add(letter)

    def plan(self):
        """An agent may rewrite any words but the typed ones: those it could only lose by accident."""
        text, run = self.study.text, self.chance.choice(self.runs)
        words = list(re.finditer(r"\S+", text))
        chosen = words[(first := self.chance.randrange(len(words))) : first + self.chance.randint(1, 4)]
        span, word = Span(chosen[0].start(), chosen[-1].end()), f"by{run}x{next(self.numbers)}"
        more = f" {self.sentence(word)}\n\n{self.sentence(word + 'b')}"
        edit = self.chance.choice(
            [Edit(span, word), Edit(span, f"the {word}"), Edit(span, ""), Edit.insert(span.end, more)]
        )
        if not TYPED.search(edit.span.of(text)):
            self.planned.append((Revision(self.study.paper, text, (edit,)), run))

    async def apply(self):
        if self.planned:
            revision, run = self.planned.pop(0)
            with suppress(Conflict):
                await self.study.desk.apply(revision, self.study.agent(run))

    async def undo(self):
        run = self.runs.pop(self.chance.randrange(2))
        self.runs.append(f"R{next(self.numbers)}")
        if self.study.desk.history.of_run(run):
            await self.study.desk.undo(run)

    async def restore(self):
        """A restore is asked for, and what it takes away has to be in the history."""
        if history := self.study.desk.history.versions():
            before = set(self.typed)
            with suppress(Conflict):
                await self.study.desk.restore(self.chance.choice(history))
            gone = self.typed - set(self.study.text)
            assert gone <= before & set(self.study.desk.history.text(self.study.desk.history.versions()[0]))
            self.typed -= gone


@pytest.mark.parametrize("seed", range(40))
async def test_no_typed_character_is_lost(study, seed):
    study.restart(in_project=seed < 5)
    afternoon = Afternoon(study, seed)
    steps = {afternoon.type: 8, afternoon.plan: 8, afternoon.apply: 8, afternoon.undo: 2, afternoon.restore: 1}
    for step in afternoon.chance.choices([*steps], [*steps.values()], k=80):
        if waiting := step():
            await waiting
        assert afternoon.typed <= set(study.text)


@pytest.mark.parametrize("seed", range(20))
async def test_undo_is_exact_when_nothing_was_typed(study, seed):
    study.restart(in_project=False)
    afternoon, start = Afternoon(study, seed), study.text
    afternoon.type, afternoon.runs = lambda: None, ["A"]
    for _ in range(15):
        afternoon.plan()
        await afternoon.apply()
    assert (await study.desk.undo("A")).complete
    assert study.text == start
