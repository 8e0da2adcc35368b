"""Where new references go, and the edits that put them there."""

import os
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from multilo_ls.core.edit import Edit, Revision
from multilo_ls.core.editor import Question
from multilo_ls.core.reference import Reference
from multilo_ls.editing.author import Author
from multilo_ls.library.formats import SUFFIXES
from multilo_ls.library.importing import Import, is_generated, plan_import
from multilo_ls.manuscript.block import DeclarationKind
from multilo_ls.manuscript.formats import format_of
from multilo_ls.manuscript.markdown.format import declare_in_yaml
from multilo_ls.project.paths import is_reachable, resolve_inside
from multilo_ls.workspace.structure.books import inherited_bibliographies
from multilo_ls.workspace.structure.document import Document
from multilo_ls.workspace.workspace import Workspace

SEPARATE = "added-references.bib"
_MOST_OFFERED = 3


@dataclass(frozen=True, slots=True)
class Addition:
    imported: Import
    revisions: tuple[Revision, ...]
    """The entries, then the declaration of their bibliography wherever that is new."""


async def add_references(
    workspace: Workspace, path: Path | None, references: Sequence[Reference], author: Author
) -> Import:
    """For the document of `path`, or for every document of the project."""
    if plan_addition(workspace, path, references).imported.added:
        await _ask_where(workspace, path)
    addition = plan_addition(workspace, path, references)
    for revision in addition.revisions:
        await workspace.desk.apply(revision, author)
    await workspace.refresh()
    return addition.imported


def plan_addition(workspace: Workspace, path: Path | None, references: Iterable[Reference]) -> Addition:
    files, documents = workspace.files, _documents(workspace, path)
    chosen = _chosen(workspace)
    beside = documents[0].root.parent if documents else workspace.root
    target = resolve_inside(workspace.root, chosen or files.name(beside / SEPARATE))
    text = files.read(target) if files.exists(target) else ""
    imported = plan_import(references, workspace.shelf(path).library, target, text)
    if not imported.added:
        return Addition(imported, ())
    unaware = (document for document in documents if target not in document.bibliographies)
    declarations = {
        revision.path: revision for document in unaware for revision in _declare(workspace, document, target)
    }
    return Addition(imported, (imported.revision, *declarations.values()))


def _chosen(workspace: Workspace) -> str | None:
    return workspace.project.settings.new_references or workspace.project.choices.read().new_references


async def _ask_where(workspace: Workspace, path: Path | None) -> None:
    files = workspace.files
    used = dict.fromkeys(reference.path for reference in workspace.shelf(path).entries.references)
    own = [
        one
        for one in used
        if one.suffix.lower() in SUFFIXES and is_reachable(workspace.root, one) and one.name != SEPARATE
    ]
    if not own or _chosen(workspace) is not None:
        return
    choices = {f"A separate file, {SEPARATE}": ""}
    for one in own[:_MOST_OFFERED]:
        warning = " (looks like an export, which would be overwritten)" if is_generated(one, files.read(one)) else ""
        choices[files.name(one) + warning] = files.name(one)
    question = "Where should new references go in this project? Zotero erases what is added to its exports."
    if answer := await workspace.editor.ask(Question(question, tuple(choices))):
        with workspace.project.choices.change() as kept:
            kept.new_references = choices[answer]


def _documents(workspace: Workspace, path: Path | None) -> list[Document]:
    paths = [path] if path in workspace.documents else filter(workspace.is_in_use, workspace.manuscript_paths())
    return list({workspace.documents[one].root: workspace.documents[one] for one in paths if one}.values())


def _declare(workspace: Workspace, document: Document, target: Path) -> Iterator[Revision]:
    # A document that declares nothing uses what is found in the project, and one declaration would end that.
    if document.bibliographies and not document.declares:
        return
    manuscripts = {path: workspace.manuscripts.get(path) for path in document.members if workspace.files.exists(path)}
    declaring = [
        path
        for path, manuscript in manuscripts.items()
        if any(found.kind is DeclarationKind.BIBLIOGRAPHY for found in manuscript.declarations)
    ]
    shared = (settings for settings, _, _ in inherited_bibliographies(document.root, workspace.files))
    path = [*shared, *declaring, document.root][0]
    text, syntax = workspace.files.read(path), format_of(path)
    # LaTeX looks for files from the root, whichever file names them.
    folder = document.root.parent if path.suffix == ".tex" else path.parent
    name = Path(os.path.relpath(target, folder)).as_posix()
    edit: Edit | None = syntax.declare(text, name) if syntax else declare_in_yaml(text, name)
    if edit:
        yield Revision(path, text, (edit,))
