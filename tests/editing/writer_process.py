"""Edits a closed file for ever, for a test to kill."""

import asyncio
from itertools import count

from multilo_ls.core.edit import Revision
from multilo_ls.core.word_diff import word_edits
from multilo_ls.editing.author import Author
from multilo_ls.editing.desk import Desk
from multilo_ls.project.files import Files
from tests.memory_editor import MemoryEditor

BODY = "The pond was deep, and the reeds were tall.\n" * 500


def draft(number):
    """Both ends carry the number, so a torn file would show. The length varies too."""
    return f"Draft {number}.\n\n{BODY}{'More. ' * (number % 3)}End {number}.\n"


def number_of(text):
    return int(text[: text.index(".")].removeprefix("Draft "))


def desk_in(root):
    return Desk(Files(root), MemoryEditor(), in_project=True)


async def next_draft(desk, path):
    text = desk.files.read(path)
    number = number_of(text) + 1
    revision = Revision(path, text, word_edits(text, draft(number)))
    await desk.apply(revision, Author(f"run {number // 2}", "edit", "some-model"))


def keep_writing(path, started):
    async def write():
        desk = desk_in(path.parent)
        for made in count():
            await next_draft(desk, path)
            if not made:
                started.send(True)

    asyncio.run(write())
