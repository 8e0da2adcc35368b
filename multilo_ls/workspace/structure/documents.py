"""Works out which files make up each document, and which bibliographies it draws on."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path

from multilo_ls.manuscript.formats import LATEX, format_of
from multilo_ls.project.files import Files
from multilo_ls.workspace.structure.document import Document
from multilo_ls.workspace.structure.include_tree import IncludeTree
from multilo_ls.workspace.structure.manuscripts import Manuscripts
from multilo_ls.workspace.structure.survey import Survey, is_boilerplate


def find_documents(
    paths: Iterable[Path], files: Files, manuscripts: Manuscripts, survey: Survey
) -> dict[Path, Document]:
    """The document of each file that belongs to one."""
    trees = [IncludeTree(path, files, manuscripts, survey) for path in dict.fromkeys(paths)]
    # A file goes with the largest document that has it, and with one that has a bibliography before any other.
    documents: dict[Path, Document] = {}
    for document in sorted((tree.document() for tree in trees), key=lambda one: (not one.declares, -len(one.members))):
        if document.root not in documents and (document.declares or not is_boilerplate(document.root)):
            documents.update((member, document) for member in document.members if member not in documents)
    for tree in trees:
        if tree.parent and (named := documents.get(tree.parent)) and not documents.get(tree.root, named).declares:
            documents[tree.root] = replace(named, members=(*named.members, tree.root))
    distinct = list({id(document): document for document in documents.values()}.values())
    completed = dict(zip(map(id, distinct), _with_strays_joined(distinct, survey), strict=True))
    return {path: completed[id(document)] for path, document in documents.items()}


def _with_strays_joined(documents: Sequence[Document], survey: Survey) -> Iterable[Document]:
    """A file that declares nothing may be a chapter which a loop or a Makefile joins to any of the others."""
    declared = [document for document in documents if document.declares]
    found = tuple(dict.fromkeys([*(path for one in declared for path in one.bibliographies), *survey.bibliographies]))
    missing = tuple(dict.fromkeys(gap for one in declared for gap in one.missing))
    written_out = tuple(dict.fromkeys(reference for one in declared for reference in one.references))
    macros = {name: macro for one in declared for name, macro in one.macros.items()}
    labels = {label: key for one in documents for label, key in one.labels.items()}
    stray_labels = {label: key for one in documents if not one.declares for label, key in one.labels.items()}
    ignores_case = all(one.ignores_case for one in declared if format_of(one.root) is LATEX)
    for document in documents:
        if document.declares:
            yield replace(document, labels={**stray_labels, **document.labels})
            continue
        stray = replace(document, bibliographies=found, missing=missing, references=written_out, labels=labels)
        if format_of(document.root) is LATEX:
            stray = replace(stray, macros={**macros, **stray.macros}, ignores_case=ignores_case and stray.ignores_case)
        yield stray
