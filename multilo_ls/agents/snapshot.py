"""The writer's message, with the document, the selection and whatever it mentions as they are at that moment."""

import asyncio
import base64
import mimetypes
import re
from collections.abc import AsyncIterator
from contextlib import suppress
from pathlib import Path
from typing import Any

from multilo_ls.agents import excerpts
from multilo_ls.agents.access import Access
from multilo_ls.agents.context import Context
from multilo_ls.agents.conversation import Entry
from multilo_ls.agents.drafting.layout import Layout
from multilo_ls.agents.pen import Pen
from multilo_ls.agents.sources import Sources
from multilo_ls.agents.task import Task
from multilo_ls.core.problem import Problem
from multilo_ls.core.span import Span
from multilo_ls.editing.diffs import unified
from multilo_ls.editing.reading import read
from multilo_ls.library.document import PDF, WORD
from multilo_ls.models.tokens import clip, count_tokens
from multilo_ls.project.files import MEGABYTE
from multilo_ls.project.paths import is_reachable, resolve_inside

MENTION = re.compile(r'(?<![\w\[])@(?:"([^"\n]+)"|(\S*[^\s.,;:!?)\]]))')
_IMAGES = ("image/png", "image/jpeg", "image/gif", "image/webp")
_LARGEST_IMAGE = 5 * MEGABYTE
_MOST_IN_A_FOLDER = 100
_SHARE_OF_THE_ROOM, _MOST_TOKENS = 0.45, 60_000


class Snapshot:
    def __init__(self, task: Task, access: Access, pen: Pen, sources: Sources, context: Context) -> None:
        self._files = access.project.files
        self._task, self._access, self._pen, self._sources = task.as_of_now(self._files), access, pen, sources
        self._context = context
        self._tokens = min(int(context.free * _SHARE_OF_THE_ROOM), _MOST_TOKENS)
        self._selection = ""
        self._images: list[dict[str, Any]] = []

    async def entry(self, record: dict[str, Any]) -> Entry:
        task = self._task
        mentions = list(dict.fromkeys(quoted or bare for quoted, bare in MENTION.findall(task.instruction)))
        share = self._tokens // (2 * bool(task.path) + len(mentions) + len(task.attachments) or 1)
        parts = [part async for part in self._document(task.path, 2 * share)] if task.path else []
        parts += [await self._file(path, share) for path in task.attachments]
        parts += filter(None, [await self._mention(name, share) for name in mentions])
        name = self._files.name(task.path) if task.path else ""
        request = task.instruction or f"Do your job on {'the selection in ' * bool(task.selection)}{name}."
        text = "\n\n".join([*parts, request])
        content = [{"type": "text", "text": text}, *self._images] if self._images else text
        reminder = f"(The writer had {name or 'files'} in hand. Read it again if you need its text.)"
        short = "\n\n".join(filter(None, [reminder, self._selection, request]))
        said = task.instruction or f"/{task.agent} {name}"
        return Entry("request", {"role": "user", "content": content}, short if parts else None, said, task=record)

    async def _document(self, path: Path, tokens: int) -> AsyncIterator[str]:
        self._admit(path)
        name, selection = self._files.name(path), self._task.selection
        if not self._files.exists(path):
            yield f"The writer has named {name}, which does not exist yet."
            return
        # Seeing a section of it, or a snapshot that has since been condensed, is not knowing it.
        known = self._pen.seen.get(path) if self._context.shows(f'<document name="{name}">') else None
        text = self._files.read(path)
        tokens -= min(count_tokens(selection.of(text)[: tokens * 8]), tokens // 2) if selection else 0
        if known == text:
            yield f"The open document is {name}, unchanged since you last saw it."
        elif known and len(diff := unified(name, known, text)) < min(len(text), tokens):
            yield f"The open document is {name}. Since you last saw it, the writer changed:\n{diff}"
        else:
            focus = selection or Span(self._task.cursor, self._task.cursor)
            yield await asyncio.to_thread(_whole_or_outlined, path, name, text, focus, tokens)
        self._pen.seen[path] = text
        if selection:
            yield _tag("selection", name, _clipped(selection.of(text), tokens))
            self._selection = _tag("selection", name, _clipped(selection.of(text), tokens // 4))

    async def _mention(self, name: str, tokens: int) -> str | None:
        """None for an at sign that names nothing."""
        file, _, section = name.partition("#")
        path = None
        with suppress(Problem):
            path = resolve_inside(self._files.root, file) if file else self._task.path
        if path and self._access.conversation.parent and not self._access.may_read(path):
            return None  # A hand-off's instruction is a model's, and reaches no further than its tools.
        if path and (path.is_dir() or self._files.exists(path)):
            return await self._file(path, tokens, section)
        return (
            _tag("source", name, await self._sources.read(name, None, tokens))
            if await self._sources.has(name)
            else None
        )

    async def _file(self, path: Path, tokens: int, section: str = "") -> str:
        """The writer chose it, so it may lie outside the project."""
        name = self._files.name(path)
        self._admit(path)
        if await asyncio.to_thread(path.is_dir):
            return _tag("folder", name, _clipped(self._listing(path), tokens))
        if (kind := mimetypes.guess_type(path)[0]) in _IMAGES:
            self._images.append({"type": "image_url", "image_url": {"url": f"data:{kind};base64,{_image(path)}"}})
            return f"The image {name} is attached."
        if key := await self._sources.key_of(path):
            return _tag("source", key, await self._sources.read(key, None, tokens))
        if path.suffix.lower() in (PDF, WORD):
            return _tag("file", name, _clipped(await self._sources.research.text_of(path), tokens))
        text = self._pen.look_at(path)
        part = excerpts.section_named(path, text, section).of(text) if section else text
        return _tag("file", name, _clipped(part, tokens))

    def _listing(self, folder: Path) -> str:
        files = (path for path in self._sources.research.files() if path.is_relative_to(folder))
        inside = list(filter(self._access.may_read, files))
        self._access.admit([folder / "_", *inside])
        more = [f"and {len(inside) - _MOST_IN_A_FOLDER} more"] * (len(inside) > _MOST_IN_A_FOLDER)
        return "\n".join([*map(self._files.name, inside[:_MOST_IN_A_FOLDER]), *more]) or "(No files of the project.)"

    def _admit(self, path: Path) -> None:
        if not is_reachable(Path(path.anchor), path):
            raise Problem(f"{self._files.name(path)} may hold passwords or keys, so it is not sent to a model.")
        self._access.admit([path])


def _whole_or_outlined(path: Path, name: str, text: str, focus: Span, tokens: int) -> str:
    if clip(text, tokens) == text:
        return _tag("document", name, text)
    warning = f"{name} is too long to show whole. Its outline and the part in hand follow; read_file has the rest."
    outline, part = excerpts.outline(path, text, tokens // 4), excerpts.around(text, focus, tokens * 3 // 4)
    parts = [warning, _tag("outline", name, outline), _tag("part", name, part.of(text))]
    if plans := Layout(read(path, text)).plans():
        parts.append(_tag("unwritten", name, _clipped(plans, tokens // 4)))
    return "\n\n".join(parts)


def _tag(kind: str, name: str, text: str) -> str:
    return f'<{kind} name="{name}">\n{text}\n</{kind}>'.replace("\r\n", "\n")


def _clipped(text: str, tokens: int) -> str:
    return text if (shown := clip(text, tokens)) == text else f"{shown}\n[Cut here for length; read_file has the rest.]"


def _image(path: Path) -> str:
    if not path.is_file() or path.stat().st_size > _LARGEST_IMAGE:
        raise Problem(f"{path.name} is missing, or over the limit of {_LARGEST_IMAGE // MEGABYTE} MB for an image.")
    return base64.b64encode(path.read_bytes()).decode()
