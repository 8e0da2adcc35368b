import asyncio
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from multilo_ls.claims.decisions import Decisions
from multilo_ls.core.editor import Editor
from multilo_ls.core.events import Emit
from multilo_ls.core.problem import Problem
from multilo_ls.core.reference import Reference
from multilo_ls.library.librarian import Librarian
from multilo_ls.manuscript.formats import format_of
from multilo_ls.project.project import Project
from multilo_ls.project.walk import Listing
from multilo_ls.workspace.citations.chapter import Chapter
from multilo_ls.workspace.citations.resolver import Resolver
from multilo_ls.workspace.sources.shelves import Shelf, Shelves
from multilo_ls.workspace.sources.web import Web
from multilo_ls.workspace.structure.document import Document
from multilo_ls.workspace.structure.documents import find_documents
from multilo_ls.workspace.structure.manuscripts import Manuscripts
from multilo_ls.workspace.structure.survey import Survey, survey
from multilo_ls.workspace.workers import Workers

if TYPE_CHECKING:
    from multilo_ls.editing.desk import Desk
    from multilo_ls.editing.suggestions import Suggestions


class Workspace:
    """What is known of one project. Knowledge comes in steps of rising cost: `refresh`, `read_texts`, then verdicts."""

    def __init__(
        self,
        root: Path,
        editor: Editor,
        emit: Emit,
        workers: Workers,
        *,
        in_project: bool = True,
        settings: Mapping[str, object] | None = None,
    ) -> None:
        self.project = Project(root, editor, settings)
        self.root, self.files, self.editor, self.emit, self.workers = root, self.project.files, editor, emit, workers
        self.in_project = in_project
        self.manuscripts = Manuscripts(self.files)
        zotero = Path(folder).expanduser() if (folder := self.project.settings.zotero_dir) else None
        self.shelves = Shelves(Librarian(self.files, workers.reader, emit, self.project.may_read_attachment, zotero))
        self.decisions = Decisions(self.files)
        self.web = Web(self.project, emit)
        self.survey = Survey(Listing((), (), complete=True), (), (), ())
        self.named: set[Path] = set()
        """Files that the writer has opened or named, which count even where the walk passes them by."""
        self.documents: dict[Path, Document] = {}
        self._resolvers: dict[Path, Resolver] = {}
        self._chapters: dict[Path, Chapter] = {}
        self._refreshing = asyncio.Lock()
        self._checks_claims = self.project.settings.claim_check

    @cached_property
    def desk(self) -> "Desk":
        from multilo_ls.editing.desk import Desk  # Checking alone doesn't pay for this import.

        return Desk(self.files, self.editor, self.in_project)

    @cached_property
    def suggestions(self) -> "Suggestions":
        from multilo_ls.editing.suggestions import Suggestions

        return Suggestions(self.desk)

    @property
    def has_suggestions(self) -> bool:
        """False until a run needs them, so that a keystroke doesn't load `editing`."""
        return "suggestions" in vars(self)

    async def refresh(self, *, walk: bool = True) -> None:
        """Find the documents and load their references. Without `walk`, the set of files is taken as unchanged."""
        async with self._refreshing:
            self.project.reload()
            if walk:
                self.survey = await asyncio.to_thread(survey, self.project, 12 if self.in_project else 1)
            named = sorted(path for path in self.named if format_of(path) and path not in self.survey.bibliographies)
            texts = [*self.survey.texts, *named]
            documents = await asyncio.to_thread(find_documents, texts, self.files, self.manuscripts, self.survey)
            await self.shelves.load([*documents.values(), self._loose_document(documents)])
            self.documents = documents
            if (decisions := Decisions(self.files)).text != self.decisions.text:
                self.judge_again()
            self.decisions = decisions
            if self._checks_claims and not self.project.settings.claim_check:
                self._chapters.clear()  # Their verdicts would otherwise stay, and be handed down at each keystroke.
            self._checks_claims = self.project.settings.claim_check

    async def read_texts(self, paths: Iterable[Path | None], *, index: bool = True) -> None:
        """Attach PDFs and notes to the libraries that these files draw on."""
        manuscripts = await asyncio.to_thread(lambda: list(self._surely_manuscripts()))
        for shelf in dict.fromkeys(map(self.shelf, paths)):
            unlisted = await asyncio.to_thread(self._unlisted, shelf)
            await self.shelves.read_texts(shelf, self.survey.sources, manuscripts, unlisted, index)

    def shelf(self, path: Path | None) -> Shelf:
        """The library of a file's document, or of the project as a whole."""
        document = self.documents.get(path) if path else None
        shelf = self.shelves.of(document or self._loose_document(self.documents))
        if not shelf:
            raise Problem("The project is still being read. Try again in a moment.")
        return shelf

    def chapter(self, path: Path) -> Chapter | None:
        """None for a file that is no manuscript. Raises for one that can't be read."""
        if not (document := self.documents.get(path)) or not (shelf := self.shelves.of(document)):
            return None
        resolver = self._resolvers.get(path)
        if not (resolver and resolver.library is shelf.library and resolver.document == document):
            resolver = self._resolvers[path] = Resolver(document, shelf.library)
        manuscript = self.manuscripts.get(path, document.macros)
        self._chapters[path] = Chapter.read(path, manuscript, resolver, self._chapters.get(path))
        return self._chapters[path]

    def chapters(self, paths: Iterable[Path]) -> Iterator[Chapter]:
        for path in paths:
            with suppress(Problem):
                if chapter := self.chapter(path):
                    yield chapter

    def manuscript_paths(self) -> list[Path]:
        """Without the files that are a source's text or notes."""
        attached = {path for shelf in self.shelves for path in shelf.library.attachments}
        return sorted(path for path, document in self.documents.items() if document.declares or path not in attached)

    def is_in_use(self, path: Path) -> bool:
        """Whether it declares a library or cites anything. A stray Markdown file does neither, and is left alone."""
        if (document := self.documents.get(path)) and document.declares:
            return True
        with suppress(Problem):
            return bool(document) and any(block.markers for block in self.manuscripts.get(path).blocks)
        return False

    def judge_again(self) -> None:
        self._resolvers.clear()

    def _loose_document(self, documents: Mapping[Path, Document]) -> Document:
        """Stands for the whole project: what its documents declare, or else every bibliography in it."""
        declared = [document for document in documents.values() if document.declares]
        paths = tuple(dict.fromkeys(path for document in declared for path in document.bibliographies))
        references = tuple(dict.fromkeys(reference for document in declared for reference in document.references))
        return Document((self.root,), paths or self.survey.bibliographies, references=references)

    def _unlisted(self, shelf: Shelf) -> list[Reference]:
        """The works that are cited by an identifier for which the shelf has no entry."""
        found = []
        for path, document in self.documents.items():
            with suppress(Problem):
                if self.shelves.of(document) is shelf:
                    resolver, blocks = Resolver(document, shelf.entries), self.manuscripts.get(path).blocks
                    keys = {one.key for block in blocks for marker in block.markers for one in marker.citations}
                    found += [work for key in keys if (work := resolver.unlisted(key, path))]
        return found

    def _surely_manuscripts(self) -> Iterator[Path]:
        """A Markdown file may as well be a source or a note on one, unless it declares a library or cites from one."""
        for path, document in self.documents.items():
            with suppress(Problem):
                library = self.shelf(path).entries
                markers = (marker for block in self.manuscripts.get(path).blocks for marker in block.markers)
                cites = any(library.knows(citation.key) for marker in markers for citation in marker.citations)
                if path.suffix.lower() not in (".md", ".txt") or (
                    not library.knows(path.stem) and (document.declares or cites)
                ):
                    yield path
