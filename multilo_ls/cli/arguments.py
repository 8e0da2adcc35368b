from argparse import ArgumentParser

from multilo_ls import __version__


def parser() -> ArgumentParser:
    root = ArgumentParser(
        prog="multilo-ls", description="Check each cited sentence against its source, and edit safely."
    )
    root.add_argument("--version", action="version", version=f"%(prog)s {__version__}")
    commands = root.add_subparsers(dest="command", required=True, metavar="COMMAND")

    def command(name: str, summary: str) -> ArgumentParser:
        return commands.add_parser(name, help=summary, description=f"{summary[0].upper()}{summary[1:]}.")

    command("serve", "run the language server").add_argument("--stdio", action="store_true", help="the default")
    _check(command("check", "check citations against their sources"))
    _run(command("run", "run an agent on a file"))
    _chat(command("chat", "talk with an agent about the project"))
    _library(command("library", "list, search, find, import or verify references"))
    _history(command("history", "list, compare and restore earlier versions, and undo runs"))
    _models(command("models", "list and choose language models"))
    _extensions(command("extensions", "install, list and remove MCP servers that give agents more tools"))
    command("init", "make .multilo/ with rules for agents to follow")
    command("trust", "decide whether this project's own settings count")
    command("doctor", "say what was found, and what to do about each gap")
    return root


def _check(check: ArgumentParser) -> None:
    check.epilog = "Exits 0 without a warning or error, 1 with one, and 2 if it could not run."
    check.add_argument("paths", nargs="*", metavar="PATH", help="files or folders; by default the whole project")
    check.add_argument("--format", choices=["text", "json", "sarif", "html"], default="text")
    depth = check.add_mutually_exclusive_group()
    depth.add_argument("--no-claims", action="store_true", help="check keys and bibliographies only")
    depth.add_argument("--deep", action="store_true", help="also have your language model judge the claims")
    check.add_argument("--fetch", action="store_true", help="first get the texts of cited works from the web")
    _model_options(check)


def _run(run: ArgumentParser) -> None:
    run.epilog = "Exits 0 when the run is done, 1 if it failed or was stopped, and 2 if it could not start."
    run.add_argument("agent", metavar="AGENT", help="such as edit, tighten or proofread")
    run.add_argument("file", metavar="FILE")
    run.add_argument("-m", "--instruction", default="", help="what the agent should do")
    _agent_options(run)


def _chat(chat: ArgumentParser) -> None:
    chat.add_argument("file", nargs="?", metavar="FILE", help="the manuscript in hand")
    chat.add_argument("--resume", nargs="?", const="last", metavar="ID", help="go on with the last chat or run, or ID")
    chat.add_argument("--list", action="store_true", help="list the saved chats")
    _agent_options(chat)


def _agent_options(command: ArgumentParser) -> None:
    command.add_argument("--mode", choices=["light", "standard", "deep"], help="how thoroughly to work")
    _model_options(command)


def _model_options(command: ArgumentParser) -> None:
    command.add_argument("--model", metavar="NAME", help="a litellm name, or auto")
    command.add_argument("--yes", action="store_true", help="allow whatever a setting could have allowed")


def _library(library: ArgumentParser) -> None:
    actions = library.add_subparsers(dest="action", required=True, metavar="ACTION")
    listing = actions.add_parser("list", help="every reference; as CSL-JSON with --format json")
    listing.add_argument("--format", choices=["text", "json"], default="text")
    importing = actions.add_parser("import", help="add exports, PDFs, DOIs, arXiv ids and PMIDs, skipping duplicates")
    importing.add_argument("items", nargs="+", metavar="FILE_OR_ID")
    search = actions.add_parser("search", help="the best passages, with their pages")
    search.add_argument("query", nargs="+", metavar="QUERY")
    search.add_argument("--limit", type=int, default=10)
    find = actions.add_parser("find", help="sources for a topic, a sentence, or every flagged claim")
    find.add_argument("query", nargs="*", metavar="QUERY", help="by default the claims that `check` flags")
    find.add_argument("--limit", type=int, default=5, help="how many from the library, and how many new")
    verify = actions.add_parser("verify", help="compare each entry with the scholarly services' record of it")
    verify.epilog = "Exits 1 if an entry is retracted or differs from its record, and 2 if it could not run."
    for action in (search, find, verify):
        action.add_argument("--format", choices=["text", "json"], default="text")
    for action in (find, verify):
        action.add_argument("--fetch", action="store_true", help="use the web without asking")


def _history(history: ArgumentParser) -> None:
    actions = history.add_subparsers(dest="action", metavar="ACTION")
    actions.add_parser("list", help="the kept versions (the default)").add_argument("file", nargs="?", metavar="FILE")
    actions.add_parser("diff", help="what has changed since a version").add_argument("id", metavar="VERSION")
    actions.add_parser("restore", help="bring back a version, or a file in the trash").add_argument("id", metavar="ID")
    undo = actions.add_parser("undo", help="take back a run's edits, and keep what was typed since")
    undo.add_argument("id", nargs="?", metavar="RUN", help="by default the last")
    actions.add_parser("trash", help="the deleted files")
    log = actions.add_parser("log", help="every applied AI edit, for an AI-use statement")
    log.add_argument("--format", choices=["markdown", "csv"], default="markdown")


def _models(models: ArgumentParser) -> None:
    actions = models.add_subparsers(dest="action", metavar="ACTION")
    actions.add_parser("list", help="the models that you can use (the default)")
    use = actions.add_parser("use", help="choose a model")
    use.add_argument("name", metavar="NAME", help="a litellm name, or auto")
    use.add_argument("--agent", default="", help="for this agent only")
    key = actions.add_parser("key", help="store an API key in the system keyring")
    key.add_argument("name", metavar="NAME", help="such as OPENAI_API_KEY")


def _extensions(extensions: ArgumentParser) -> None:
    actions = extensions.add_subparsers(dest="action", metavar="ACTION")
    actions.add_parser("list", help="the installed extensions (the default)")
    install = actions.add_parser("install", help="show what a manifest asks for, and install it if you agree")
    install.add_argument("manifest", metavar="MANIFEST")
    actions.add_parser("remove", help="uninstall an extension").add_argument("name", metavar="NAME")
