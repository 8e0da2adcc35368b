"""Works out which files make up each document, and which bibliographies it draws on."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from multilo_ls.core.problem import Problem
from multilo_ls.core.reference import Reference
from multilo_ls.core.span import Span
from multilo_ls.library.csl import references_from_csl
from multilo_ls.manuscript.block import Declaration
from multilo_ls.manuscript.block import DeclarationKind as Kind
from multilo_ls.manuscript.formats import LATEX, format_of
from multilo_ls.manuscript.latex.definitions import cite_macros, expand
from multilo_ls.project.files import Files
from multilo_ls.project.paths import is_reachable
from multilo_ls.project.rules import split_front_matter
from multilo_ls.workspace.books import bookdown_chapters, inherited_bibliographies
from multilo_ls.workspace.document import Document, Missing
from multilo_ls.workspace.manuscripts import Manuscripts
from multilo_ls.workspace.named_files import find_named
from multilo_ls.workspace.survey import Survey, is_boilerplate

_DEEPEST_INCLUDE = 50


def find_documents(
    paths: Iterable[Path], files: Files, manuscripts: Manuscripts, survey: Survey
) -> dict[Path, Document]:
    """The document of each file that belongs to one."""
    trees = [_Tree(path, files, manuscripts, survey) for path in dict.fromkeys(paths)]
    # A file goes with the largest document that has it, and with one that has a bibliography before any other.
    documents: dict[Path, Document] = {}
    for document in sorted((tree.document() for tree in trees), key=lambda one: (not one.declares, -len(one.members))):
        if document.root not in documents and (document.declares or not is_boilerplate(document.root)):
            documents.update((member, document) for member in document.members if member not in documents)
    for tree in trees:
        if tree.parent and (named := documents.get(tree.parent)) and not documents.get(tree.root, named).declares:
            documents[tree.root] = replace(named, members=(*named.members, tree.root))
    declared = [document for document in documents.values() if document.declares]
    found = tuple(dict.fromkeys([*(path for one in declared for path in one.bibliographies), *survey.bibliographies]))
    missing = tuple(dict.fromkeys(gap for one in declared for gap in one.missing))
    return {
        path: document if document.declares else replace(document, bibliographies=found, missing=missing)
        for path, document in documents.items()
    }


class _Tree:
    """One file taken as a root, with its includes followed."""

    def __init__(self, root: Path, files: Files, manuscripts: Manuscripts, survey: Survey) -> None:
        self.root, self._files, self._manuscripts, self._survey = root, files, manuscripts, survey
        self.parent: Path | None = None
        """The root that the file names for itself."""
        self._members: dict[Path, None] = {}
        self._declared: list[tuple[Path, Declaration]] = []
        self._definitions = {"jobname": f":{root.stem}"}
        self._bibliographies: list[Path | Missing] = []
        self._visit(root, root.parent, _DEEPEST_INCLUDE)
        for chapter in bookdown_chapters(root, files, survey):
            self._visit(chapter, root.parent, _DEEPEST_INCLUDE)
        if root.suffix.lower() in (".qmd", ".md", ".rmd") and not is_boilerplate(root):
            for settings, name, span in inherited_bibliographies(root, files):
                self._bibliography(name, settings, span, settings.parent)

    def document(self) -> Document:
        bibliographies = tuple(dict.fromkeys(path for path in self._bibliographies if isinstance(path, Path)))
        missing = tuple(gap for gap in self._bibliographies if isinstance(gap, Missing))
        references = tuple(self._own_references())
        return Document(
            tuple(path for path in self._members if format_of(path)),
            bibliographies,
            missing,
            references,
            bool(bibliographies or missing or references),
            {found.value: found.detail for _, found in self._declared if found.kind is Kind.LABEL},
            {int(found.value): found.detail for _, found in self._declared if found.kind is Kind.ENTRY and found.value},
            cite_macros(self._definitions),
        )

    def _visit(self, path: Path, base: Path, depth: int) -> None:
        if path in self._members or not depth:
            return
        self._members[path] = None
        try:
            declarations = self._manuscripts.get(path).declarations
        except Problem:
            return  # It is reported when the file itself is checked.
        for found in declarations:
            self._declared.append((path, found))
            if found.kind is Kind.MACRO:
                self._definitions[found.value] = found.detail
            elif found.kind is Kind.BIBLIOGRAPHY:
                self._bibliography(found.value, path, found.span, base)
            elif found.kind is Kind.ROOT:
                self.parent = self._find(found.value, ".tex", path, path.parent)
            elif found.kind in (Kind.INCLUDE, Kind.IMPORT) and (child := self._child(found, path, base)):
                self._visit(child, child.parent if found.kind is Kind.IMPORT else base, depth - 1)

    def _child(self, include: Declaration, path: Path, base: Path) -> Path | None:
        child = self._find(include.value, ".tex", path, base)
        readable = child and (format_of(child) or child.suffix == ".sty") and is_reachable(self._files.root, child)
        return child if readable else None

    def _bibliography(self, name: str, path: Path, span: Span, base: Path) -> None:
        self._bibliographies.append(self._find(name, ".bib", path, base) or Missing(name, path, span))

    def _find(self, name: str, latex_suffix: str, path: Path, base: Path) -> Path | None:
        is_latex = (format_of(path) or LATEX) is LATEX and path.suffix not in (".yml", ".yaml")
        folders = [base, path.parent] if is_latex else [path.parent, base]
        name, suffix = (expand(name, self._definitions), latex_suffix) if is_latex else (name, "")
        return find_named(name, suffix, [*folders, self.root.parent, self._files.root], self._files, self._survey)

    def _own_references(self) -> Iterator[Reference]:
        for path, found in self._declared:
            if found.kind is Kind.BIBITEM:
                yield Reference(found.value, path, found.span, title=found.detail)
            elif found.kind is Kind.REFERENCES:
                with suppress(Problem):
                    listed = split_front_matter(f"---\n{found.value}---")[0].get("references")
                    for reference in references_from_csl(listed if isinstance(listed, list) else (), path):
                        key = re.search(rf"\bid\W+({re.escape(reference.key)})(?![\w-])", found.value)
                        span = Span(*key.span(1)) if key else Span(0, 0)
                        yield replace(reference, span=span.shifted(found.span.start))
