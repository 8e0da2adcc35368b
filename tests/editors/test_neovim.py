"""Real Neovim, the real server and the real judge. Only the language model is scripted."""

import os
import threading
from pathlib import Path

import pytest

from tests.editors.neovim import PATIENCE, neovim
from tests.projects import bibtex, write_files
from tests.scripted_model import Say, call

PAPER = "paper.md"
TEXT = (
    "# Étangs\r\n\r\nThe 🐸 pond — «étang» — was very\r\ndeep in spring [@alder2019].\r\n\r\nThe reeds were tall.\r\n"
)
CHAT = "multilo-chat"
BARE = """
vim.api.nvim_create_autocmd("FileType", { pattern = "markdown", callback = function()
  vim.lsp.start({ name = "multilo", cmd = { "multilo-ls", "serve" }, root_dir = vim.fn.getcwd() })
end })
"""


@pytest.fixture
def project(tmp_path, monkeypatch):
    monkeypatch.setenv("MULTILO_CLAIM_CHECK", "false")
    return write_files(
        tmp_path, {PAPER: TEXT, "refs.bib": bibtex("alder2019"), "other.md": "Newts were very rare.\r\n"}
    )


def edit(old, new, path=PAPER):
    return call("edit_file", path=path, old=old, new=new)


def suggest(*changes):
    return Say(
        calls=[("suggest_edit", {"path": PAPER, "old": old, "new": new, "reason": "Plainer."}) for old, new in changes]
    )


def finish(nvim):
    nvim.until(lambda: "…" not in nvim.status)


def test_a_writers_day(example, judge, model, monkeypatch):
    monkeypatch.delenv("MULTILO_MODEL")
    monkeypatch.delenv("MULTILO_API_BASE")
    settings = f'[[models]]\nname = "openai/scripted"\napi_base = "{model.url}/v1"\n'
    write_files(Path(os.environ["MULTILO_CONFIG_DIR"]), {"config.toml": settings})
    with neovim(example / PAPER) as nvim:
        for step in (
            reads_the_verdicts,
            fixes_two_citations,
            chooses_a_model,
            runs_an_agent_that_asks,
            stops_a_run,
            settles_suggestions,
            chats,
            hits_the_budget,
            undoes_a_run,
            restores_a_version,
        ):
            step(nvim, model)


def reads_the_verdicts(nvim, _):
    nvim.until(lambda: nvim.status.startswith("✓2 ✗3"))
    assert ("unknown-key", "newts2091") in nvim.squiggles
    assert {"unrelated", "contradicted", "weak"} < {code for code, _ in nvim.squiggles}
    assert "2 supported" in nvim.screen

    nvim.go_to("depth2021")
    nvim.press("K")
    nvim.sees("supported")
    assert "p. " in nvim.shown("float")

    nvim.command("Multilo claims")
    nvim.sees("contradicted (depth2021)", "qf")
    nvim.press("<CR>")
    assert "62%" in nvim.value("vim.fn.getline('.')")
    nvim.command("cclose")


def fixes_two_citations(nvim, _):
    for wrong, right in (("traffic2022", "shade20"), ("newts2091", "newts2019")):
        nvim.go_to(wrong)
        nvim.press("gra")
        nvim.pick(right)
        nvim.has(f"[@{right}")
    nvim.until(lambda: nvim.status.startswith("✓4 ✗2"))


def chooses_a_model(nvim, _):
    nvim.command("Multilo run edit Tighten it.")
    nvim.is_told("No language model is chosen")
    nvim.command("Multilo model")
    nvim.pick("openai/scripted")
    nvim.until(lambda: "openai/scripted" in nvim.status)


def runs_an_agent_that_asks(nvim, model):
    model.will(
        call("ask", question="How short?", choices=["A little", "Much"]),
        edit("It is very important to note that shade matters a very great deal too.", "Shade counts too."),
    )
    nvim.command("Multilo run edit Tighten it.")
    nvim.go_to("August")
    nvim.press("i")
    nvim.sees("How short?")
    assert "a question waits" in nvim.status
    nvim.press("July 1 or <Esc>")
    nvim.has("through July 1 or August")

    cursor = nvim.value("vim.fn.getcurpos()")
    nvim.command("Multilo answer")
    nvim.press("2")
    nvim.is_told("Changed paper.md")
    assert model.results()[0] == "The writer chose: Much"
    assert "Shade counts too." in nvim.text
    assert nvim.value("vim.fn.getcurpos()") == cursor
    nvim.until(lambda: "counts" in "".join(nvim.marks("MultiloEdited")))


def stops_a_run(nvim, model):
    model.will(Say("Let me think", finish="hang"), call("ask", question="Sure?", choices=["Yes", "No"]))
    nvim.command("Multilo run edit Think hard.")
    nvim.until(model.hanging.is_set)
    nvim.sees("edit: Writing…")
    nvim.command("Multilo stop")
    nvim.until(model.hung_up.is_set)
    nvim.is_told("Stopped")

    nvim.command("Multilo run edit Ask me.")
    nvim.sees("Sure?")
    nvim.command("Multilo stop")
    nvim.until(lambda: "Sure?" not in nvim.shown("float"))
    finish(nvim)


def settles_suggestions(nvim, model):
    model.will(suggest(("are easily lost", "are soon lost"), ("We ask whether", "We test whether")))
    nvim.command("Multilo run edit Suggest changes.")
    nvim.until(lambda: nvim.marks("MultiloAdded") == ["soon", "test"])
    assert nvim.marks("MultiloRemoved") == ["easily", "ask"]
    finish(nvim)

    nvim.lua("vim.keymap.set('n', ']g', '<Plug>(multilo-next)'); vim.keymap.set('n', 'gA', '<Plug>(multilo-accept)')")
    nvim.press("gg]g")
    nvim.sees("Plainer.")
    nvim.press("gA")
    nvim.has("are soon lost")
    nvim.until(lambda: nvim.marks("MultiloAdded") == ["test"])
    nvim.press("]g")
    nvim.command("Multilo reject")
    nvim.until(lambda: not nvim.marks("MultiloAdded"))
    assert "We ask whether" in nvim.text


def chats(nvim, model):
    model.will(call("read_file", path=PAPER), Say("Fish eat the larvae,\nit says.", finish="hang"))
    model.hanging.clear()
    nvim.command("Multilo chats")
    nvim.pick("New chat")
    nvim.until(lambda: nvim.value("vim.fn.mode()") == "i")
    nvim.press("Résumé of @fis")
    nvim.until(lambda: nvim.value("vim.fn.pumvisible()"))
    nvim.press("<Tab><CR>please<CR>")
    nvim.sees("❯ Résumé of @fish2020 please\n\n▸ Reading paper.md\n\nFish eat the larvae,\nit says.", CHAT)
    assert "far fewer" in model.requests[-1]["messages"][1]["content"]
    assert "% of 32k" in nvim.screen

    nvim.press("<C-c>")
    nvim.sees("Stopped", CHAT)
    nvim.press("<C-w>k")
    nvim.go_to("Reading")
    nvim.press("<CR>")
    nvim.has("What keeps a garden pond alive?")
    nvim.press("q")
    nvim.command("Multilo chat")
    nvim.press("<Esc>q")
    nvim.until(lambda: not nvim.shown(CHAT))


def hits_the_budget(nvim, model):
    requests = len(model.requests)
    nvim.command("Multilo set token_budget 100")
    nvim.command("Multilo run edit Tighten it.")
    nvim.sees("of its budget of 100 tokens")
    nvim.command("Multilo answer 2")
    nvim.is_told("The setting is token_budget.")
    assert len(model.requests) == requests
    nvim.command("Multilo set token_budget")


def undoes_a_run(nvim, model):
    model.will(edit("Small ponds hold", "Little ponds hold"))
    nvim.command("Multilo run edit Use plain words.")
    nvim.has("Little ponds hold")
    finish(nvim)
    nvim.go_to("freshwater")
    nvim.press("irich <Esc>")

    nvim.command("Multilo diff")
    nvim.until(lambda: nvim.value("vim.wo.diff"))
    assert "Small ponds hold a large share of a town's rich freshwater" in nvim.text
    nvim.press("q")
    nvim.command("Multilo undo")
    nvim.has("Small ponds hold a large share of a town's rich freshwater")


def restores_a_version(nvim, _):
    nvim.command("Multilo history")
    nvim.pick(nvim.until(lambda: nvim.value("picker and picker.labels"))[-1])
    nvim.until(lambda: nvim.value("vim.wo.diff"))
    version = nvim.text
    assert "It is very important to note" in version
    nvim.press("R")
    nvim.until(lambda: nvim.text == version)
    assert nvim.value("{ vim.fn.bufname(), vim.wo.diff, vim.fn.tabpagenr('$') }") == [PAPER, False, 1]


def run(nvim):
    """As any client can, with or without the plugin."""
    nvim.until(lambda: nvim.value("#vim.lsp.get_clients({ bufnr = 0 })"))
    nvim.lua("""
        local request = { agent = "edit", instruction = "Tighten it.", uri = vim.uri_from_bufnr(0) }
        local command = { title = "", command = "multilo.runAgent", arguments = { request } }
        vim.lsp.get_clients()[1]:exec_cmd(command, {}, function(_, result) _G.result = result end)
    """)


@pytest.mark.parametrize("plugin", [True, False], ids=["plugin", "bare"])
def test_typing_that_the_server_has_not_heard_of_survives_an_edit(project, model, plugin):
    """Neovim holds changes back for a moment. Here that lasts, so the edit is sure to be stale when it comes."""
    typed = threading.Event()
    model.will(
        lambda _: typed.wait(PATIENCE) and edit("was very deep", "was deep"), edit("very rare", "rare", "other.md")
    )
    type_before_each_of_the_first_edits = """
        local client, words = vim.lsp.get_clients()[1], { "old ", "très " }
        local apply = client.handlers["workspace/applyEdit"] or vim.lsp.handlers["workspace/applyEdit"]
        client.handlers["workspace/applyEdit"] = function(...)
          vim.api.nvim_buf_set_text(0, 2, 4, 2, 4, { table.remove(words, 1) or "" })
          client.handlers["workspace/applyEdit"] = #words == 0 and apply or client.handlers["workspace/applyEdit"]
          return apply(...)
        end
    """
    with neovim(project / PAPER, **({} if plugin else {"init": BARE, "plugin": False})) as nvim:
        nvim.lua("vim.o.cmdheight = ...", 1 if plugin else 10)  # Neovim prints a line for an edit that it skips.
        run(nvim)
        nvim.lua(type_before_each_of_the_first_edits)
        typed.set()
        assert nvim.until(lambda: nvim.value("result"))["status"] == "done"
        nvim.command("silent write")
    assert (project / PAPER).read_bytes().decode() == TEXT.replace(" very", "").replace("🐸", "très old 🐸")
    assert (project / "other.md").read_bytes() == b"Newts were rare.\r\n"


def test_edits_leave_the_writer_typing_where_they_were(project, model):
    typing = threading.Event()
    model.will(
        lambda _: typing.wait(PATIENCE) and edit("# Étangs", "# Étangs\n\nA new paragraph."),
        edit("The reeds", "The green reeds"),
    )
    with neovim(project / PAPER) as nvim:
        run(nvim)
        nvim.go_to("tall")
        nvim.press("iquite")
        typing.set()
        nvim.is_told("Changed paper.md")
        nvim.press(" <Esc>")
        assert nvim.text.endswith("The green reeds were quite tall.\n")
        assert "A new paragraph." in nvim.text


def test_a_file_with_mixed_line_ends_is_followed_edited_and_undone(project, model):
    """Neovim shows each CR of such a file as ^M, and counts what is typed after one as part of the same line."""
    write_files(project, {PAPER: "One.\r\nTwo.\n\nPonds were very deep.\r\n"})
    model.will(edit("very deep.", "deep.\n\nThey froze."))
    with neovim(project / PAPER) as nvim:
        nvim.until(lambda: nvim.value("vim.b.multilo"))
        nvim.press("A Typed [@alder2091].<Esc>")
        nvim.until(lambda: nvim.squiggles == {("unknown-key", "alder2091")})
        typed = nvim.text
        run(nvim)
        nvim.is_told("Changed paper.md")
        assert nvim.text == typed.replace("very deep.", "deep.\n\nThey froze.")
        nvim.command("Multilo undo")
        # No edit can put a CR into Neovim, so the line that comes back ends in LF.
        nvim.until(lambda: nvim.text.replace("\r\n", "\n") == typed.replace("\r\n", "\n"))


def test_a_client_with_no_plugin_has_squiggles_fixes_and_suggestions(project, model):
    write_files(project, {PAPER: TEXT.replace("alder2019", "alder2091")})
    model.will(suggest(("«étang» — was very deep", "«étang» — was deep")))
    with neovim(project / PAPER, init=BARE + "vim.o.cmdheight = 10", plugin=False) as nvim:
        nvim.until(lambda: nvim.squiggles == {("unknown-key", "alder2091")})
        nvim.go_to("alder2091")
        nvim.press("gra")
        nvim.pick("alder2019")
        run(nvim)
        nvim.until(lambda: nvim.value("result"))
        nvim.go_to("very")
        nvim.press("gra")
        nvim.pick("Accept suggestion")
        nvim.until(lambda: nvim.text == TEXT.replace(" very", "").replace("\r", ""))


def test_a_range_is_the_selection(project, model):
    def selected():
        nvim.until(lambda: model.requests)
        finish(nvim)
        request = model.requests.pop()["messages"][-1]["content"]
        return request.partition('<selection name="paper.md">\n')[2].partition("\n</selection>")[0]

    with neovim(project / PAPER) as nvim:
        nvim.go_to("🐸")
        nvim.press("vf»:Multilo run edit mode=light Explain.<CR>")
        assert selected() == "🐸 pond — «étang»"
        nvim.command("3Multilo run edit Explain.")
        assert selected() == "The 🐸 pond — «étang» — was very"

        nvim.lua("vim.keymap.set('x', 'gm', '<Plug>(multilo-chat)')")
        nvim.go_to("reeds")
        nvim.press("vegm")
        nvim.until(lambda: "With the selection" in nvim.screen)
        nvim.lua("vim.api.nvim_buf_set_lines(vim.fn.bufnr('paper.md'), 0, 0, false, { 'Typed meanwhile.', '' })")
        nvim.press("Why?<CR>")
        assert selected() == "reeds"


def test_a_readme_does_not_wake_the_server_but_a_command_does(project):
    write_files(project, {"README.md": "Thanks to @alder and @birch.\n"})
    with neovim(project / "README.md") as nvim:
        nvim.command("enew | setfiletype markdown")
        nvim.command("Multilo count")
        nvim.is_told("Open a manuscript first")
        assert nvim.value("vim.lsp.get_clients({ _uninitialized = true })") == []
        nvim.command("edit README.md")
        nvim.command("Multilo count")
        nvim.is_told("5 words")
        assert not nvim.squiggles


def test_settings_apply_at_once_and_a_wrong_one_is_named(example, judge):
    init = "vim.lsp.config('multilo', { settings = { multilo = { claim_check = false, mod = 'deep' } } })"
    with neovim(example / PAPER, init=init + "vim.lsp.enable('multilo')") as nvim:
        nvim.is_told('There is no setting "mod" (in the editor\'s settings). Did you mean "mode"?')
        nvim.until(lambda: nvim.squiggles == {("unknown-key", "newts2091")})
        nvim.command("Multilo set claim_check true")
        nvim.until(lambda: len(nvim.squiggles) >= 4)
        nvim.command("Multilo set claim_check false")
        nvim.until(lambda: nvim.squiggles == {("unknown-key", "newts2091")})

        nvim.command("Multilo set token_budget lots")
        nvim.is_told('The setting "token_budget"')
        write_files(Path(os.environ["MULTILO_CONFIG_DIR"]), {"config.toml": "integrity = 'lax'\n"})
        nvim.is_told('The setting "integrity"')
