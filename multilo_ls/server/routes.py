"""Each message that the server takes, with the function that handles it."""

from lsprotocol import types

NOTIFICATIONS = {
    types.TEXT_DOCUMENT_DID_OPEN: "features.sync.did_open",
    types.TEXT_DOCUMENT_DID_CHANGE: "features.sync.did_change",
    types.TEXT_DOCUMENT_DID_SAVE: "features.sync.did_save",
    types.TEXT_DOCUMENT_DID_CLOSE: "features.sync.did_close",
    types.WORKSPACE_DID_CHANGE_CONFIGURATION: "features.sync.did_change_configuration",
    types.WORKSPACE_DID_CHANGE_WORKSPACE_FOLDERS: "features.sync.did_change_folders",
    types.WINDOW_WORK_DONE_PROGRESS_CANCEL: "features.sync.cancel_progress",
}

_ACTION_KINDS = [types.CodeActionKind.QuickFix, types.CodeActionKind.RefactorRewrite, types.CodeActionKind.Source]
REQUESTS: dict[str, tuple[str, object]] = {
    types.TEXT_DOCUMENT_HOVER: ("features.hover.hover", None),
    types.TEXT_DOCUMENT_COMPLETION: ("features.completion.complete", types.CompletionOptions(["@", "{", "<", ","])),
    types.TEXT_DOCUMENT_CODE_ACTION: ("features.code_actions.code_actions", types.CodeActionOptions(_ACTION_KINDS)),
    types.TEXT_DOCUMENT_CODE_LENS: ("features.code_lens.code_lens", None),
    types.TEXT_DOCUMENT_DEFINITION: ("features.navigation.definition", None),
    types.TEXT_DOCUMENT_REFERENCES: ("features.navigation.references", None),
    types.TEXT_DOCUMENT_PREPARE_RENAME: ("features.navigation.prepare_rename", None),
    types.TEXT_DOCUMENT_RENAME: ("features.navigation.rename", None),
    types.TEXT_DOCUMENT_DOCUMENT_SYMBOL: ("features.outline.outline", None),
    types.WORKSPACE_EXECUTE_COMMAND: ("features.execute_command.execute_command", None),
}

_COMMANDS = {
    "runs": ("run_agent", "stop_run", "undo_run", "show_run", "list_agents"),
    "chat": ("open_chat", "send_chat", "complete_chat", "list_chats", "list_memory", "forget"),
    "suggestions": ("suggest", "accept_suggestions", "reject_suggestions"),
    "claims": ("list_claims", "show_coverage", "mark_checked", "open_source", "find_support", "judge_claims"),
    "library": ("list_library", "import_references"),
    "sources": ("fetch_sources", "find_sources", "add_source", "verify_references"),
    "history": ("list_history", "list_trash", "show_version", "restore", "export_log"),
    "models": ("list_models", "choose_model", "set_keys", "install_judge"),
    "project": ("count", "trust_project", "doctor", "menu", "answer"),
}


def command_name(function: str) -> str:
    first, *rest = function.split("_")
    return f"multilo.{first}{''.join(map(str.title, rest))}"


COMMANDS = {command_name(name): f"commands.{module}.{name}" for module, names in _COMMANDS.items() for name in names}
