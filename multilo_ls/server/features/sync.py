import asyncio
from contextlib import suppress
from pathlib import Path

from lsprotocol import types

from multilo_ls.core.problem import Problem
from multilo_ls.project.folders import state_folder
from multilo_ls.server.server import Server, editor_settings
from multilo_ls.workspace.workspace import Workspace


def did_open(server: Server, params: types.DidOpenTextDocumentParams) -> None:
    unsaved_folder = next(iter([*reversed(server.projects), *server.folders]), Path.home())
    buffer = server.client.buffers.open(params.text_document, unsaved_folder)
    server.project_of(buffer.path).live.opened(buffer.path)


def did_change(server: Server, params: types.DidChangeTextDocumentParams) -> None:
    buffers = server.client.buffers
    if buffer := buffers.by_uri.get(params.text_document.uri):
        cursor = buffers.change(buffer, params.content_changes, params.text_document.version)
        project = server.project_of(buffer.path)
        project.live.edited(buffer.path, cursor)
        if not buffer.observers:  # Only an edit of the server's own is being watched for.
            project.typed(buffer.path, cursor)


def did_save(server: Server, params: types.DidSaveTextDocumentParams) -> None:
    if buffer := server.client.buffers.by_uri.get(params.text_document.uri):
        project = server.project_of(buffer.path)
        project.triggers.saved(buffer.path)
        workspace = project.workspace
        if buffer.path in workspace.documents and state_folder(workspace.root).is_dir():
            asyncio.get_running_loop().run_in_executor(None, _record_save, workspace, buffer.path, buffer.text)


def did_close(server: Server, params: types.DidCloseTextDocumentParams) -> None:
    if buffer := server.client.buffers.by_uri.get(params.text_document.uri):
        server.client.buffers.close(buffer)
        server.client.connection.text_document_publish_diagnostics(types.PublishDiagnosticsParams(buffer.uri, []))
        server.project_of(buffer.path).live.closed(buffer.path)


def did_change_configuration(server: Server, params: types.DidChangeConfigurationParams) -> None:
    if isinstance(params.settings, dict) and "multilo" in params.settings:
        server.settings = editor_settings(params.settings)
        for project in server.projects.values():
            project.workspace.project.editor_settings = server.settings
            project.live.refresh()


def did_change_folders(server: Server, _params: types.DidChangeWorkspaceFoldersParams) -> None:
    server.regroup()


def cancel_progress(server: Server, params: types.WorkDoneProgressCancelParams) -> None:
    if (bar := server.bars.cancellable.get(params.token)) and bar.cancel:
        bar.cancel()


def _record_save(workspace: Workspace, path: Path, text: str) -> None:
    with suppress(Problem):  # The writer's own save has worked, and a message at each one would only nag.
        workspace.desk.record_save(path, text)
