from pathlib import Path

import pytest

from multilo_ls.library.librarian import Librarian
from multilo_ls.project.files import Files
from multilo_ls.worker import Worker
from tests.projects import write_files


class CountingWorker:
    def __init__(self, worker):
        self.worker, self.jobs = worker, 0

    async def run(self, *arguments, **options):
        self.jobs += 1
        return await self.worker.run(*arguments, **options)


class Project:
    """A folder, opened as the workspace opens it."""

    def __init__(self, folder, worker):
        self.root, self.zotero, self.outside = (folder / name for name in ("thesis", "Zotero", "outside"))
        self.worker, self.events, self.buffers, self.trusted = CountingWorker(worker), [], {}, False
        self.restart()

    def restart(self):
        files = Files(self.root, self.buffers.get)
        self.librarian = Librarian(files, self.worker, self.events.append, self.may_read, self.zotero)
        self.worker.jobs = 0

    def may_read(self, path):
        return self.trusted or path.is_relative_to(self.root)

    async def open(self, files=None):
        paths = sorted(path for path in write_files(self.root, files or {}).rglob("*") if path.is_file())
        library = await self.librarian.load([path for path in paths if path.suffix in (".bib", ".json", ".ris")])
        documents = [path for path in paths if path.suffix.lower() in (".pdf", ".html", ".md", ".txt", ".docx")]
        manuscripts = [path for path in paths if path.suffix in (".md", ".tex", ".qmd")]
        return await self.librarian.attach(library, documents, manuscripts)

    def linked(self, library):
        sources = [source for source in library.sources() if source.file]
        return {source.key: Path(source.file).relative_to(self.root.parent).as_posix() for source in sources}


@pytest.fixture(scope="module")
def worker():
    worker = Worker("reader")
    yield worker
    worker.close()


@pytest.fixture
def project(tmp_path, worker, empty_cache):
    return Project(tmp_path.resolve(), worker)
