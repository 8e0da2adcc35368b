"""The rest of :Multilo, the plugin's installation, and its neighbours."""

import json
import os
import re
import subprocess
from contextlib import closing
from pathlib import Path

import pytest

from multilo_ls.server.routes import COMMANDS
from tests.editors.neovim import PLUGIN, neovim, program
from tests.projects import bibtex, write_files
from tests.scholar.services import Paper, Services
from tests.scripted_model import call

PAPER = "paper.md"
CHAT = "multilo-chat"
MANUAL = (PLUGIN.parents[1] / "docs" / "neovim.md").read_text(encoding="utf-8")


@pytest.fixture
def project(tmp_path, monkeypatch):
    monkeypatch.setenv("MULTILO_CLAIM_CHECK", "false")
    text = "# Ponds\n\nPonds dry out [@alder2019], as [[#nowhere]] and [@birch2002] say.\n"
    files = {PAPER: text, "refs.bib": bibtex("alder2019", "birch2020"), "old notes.md": "Old.\n", "data.csv": "a\n1\n"}
    return write_files(tmp_path / "my thèse", files)


def test_the_lua_passes_its_linter(tmp_path):
    query = [program("nvim"), "--clean", "--headless", "+lua io.write(vim.env.VIMRUNTIME)", "+q"]
    environment = os.environ | {"VIMRUNTIME": subprocess.check_output(query, text=True)}
    options = ["--checklevel=Hint", f"--logpath={tmp_path}", f"--metapath={tmp_path}"]
    command = [program("lua-language-server"), f"--check={PLUGIN}", *options]
    linted = subprocess.run(command, env=environment, capture_output=True, text=True)
    assert "no problems found" in linted.stdout, linted.stdout


def test_every_command_of_the_server_is_reachable():
    lua = "".join(path.read_text(encoding="utf-8") for path in PLUGIN.rglob("*.lua"))
    unused = {name for name in COMMANDS if not re.search(rf'"(multilo\.)?{name.partition(".")[2]}"', lua)}
    assert unused <= {"multilo.addSource", "multilo.menu", "multilo.answer"}, "The server itself offers these three."


def test_help_completion_and_health(project):
    with neovim(project / PAPER) as nvim:
        nvim.command("help multilo")
        for name in nvim.completions("Multilo "):
            assert f"*:Multilo-{name}*" in nvim.text
            assert re.search(rf"`{name}[ `]", MANUAL)
        nvim.command("close")

        nvim.until(lambda: nvim.squiggles)
        assert nvim.completions("'<,'>Multilo ac") == ["accept"]
        nvim.until(lambda: nvim.completions("Multilo run ed") == ["edit"])
        assert nvim.completions("Multilo run edit mode=d") == ["mode=deep"]
        assert nvim.completions("Multilo attach old") == [r"old\ notes.md"]
        nvim.command("Multilo nonsense")
        nvim.is_told("has no “nonsense”")
        nvim.command("Multilo")
        nvim.pick("Go to a source's entry")
        nvim.pick("birch2020")
        nvim.until(lambda: nvim.value("vim.fn.getline('.')").startswith("@article{birch2020"))

        nvim.command("silent checkhealth multilo")
        nvim.sees("Library: 2 references in refs.bib.", "checkhealth")
        assert "multilo-ls 0." in nvim.text


def test_a_missing_server_is_named(project):
    with neovim(project / PAPER, init="vim.lsp.config('multilo', { cmd = { 'no-such-server' } })") as nvim:
        nvim.command("Multilo claims")
        nvim.is_told(":checkhealth multilo says why")
        nvim.command("silent checkhealth multilo")
        nvim.sees("`no-such-server` is not found", "checkhealth")


def test_chats_attachments_memory_and_trash(project, model):
    fact = "".join(f"Rule {number}. " for number in range(400))
    model.will(call("remember", fact=fact), call("delete_file", path="old notes.md"), "100% done.")
    with neovim(project / PAPER) as nvim:
        nvim.command("Multilo attach data.csv")
        nvim.until(lambda: "With data.csv" in nvim.screen)
        nvim.press("Tidy up.<CR>")
        nvim.sees("Remember this")
        assert 'name=\\"data.csv\\"' in model.sent
        nvim.press("<Esc>")
        nvim.command("Multilo answer 1")
        assert fact in nvim.text, "A question that doesn't fit is opened, not answered."
        nvim.press("1")
        nvim.sees("to the trash?")
        nvim.command("Multilo answer 1")
        nvim.sees("Deleted old notes.md", CHAT)

        nvim.command("Multilo trash")
        nvim.pick("old notes.md")
        nvim.until(lambda: nvim.text == "Old.\n")
        nvim.press("R")
        nvim.until((project / "old notes.md").exists)
        nvim.command("Multilo forget")
        nvim.pick("Rule 1.")
        nvim.is_told("Forgotten.")
        nvim.command("Multilo log csv")
        nvim.sees("old notes.md", "csv")

    with neovim(project / PAPER) as nvim:
        nvim.command("Multilo chats")
        nvim.pick("Tidy up.")
        nvim.sees("100% done.", CHAT)
        nvim.until(lambda: nvim.value("vim.fn.mode()") == "i")
        nvim.press("/hel")
        nvim.until(lambda: nvim.value("vim.fn.pumvisible()"))
        nvim.press("p<CR>")
        nvim.sees("/undo ", CHAT)
        assert not nvim.value("vim.fn.pumvisible()")


def test_a_server_that_dies_takes_its_question_along(project, model):
    model.will(call("ask", question="Sure?", choices=["Yes", "No"]))
    with neovim(project / PAPER) as nvim:
        nvim.command("Multilo chat Ask me.")
        nvim.sees("Sure?")
        nvim.lua("vim.lsp.get_clients()[1]:stop(true)")
        nvim.sees("The server has stopped.", CHAT)
        assert "Sure?" not in nvim.shown("float")
        assert nvim.status == ""
        nvim.command("Multilo chat Go on.")
        nvim.sees("Done.", CHAT)


def test_sources_are_imported_verified_found_and_fetched(project, empty_cache, monkeypatch):
    paper = Paper("Drying of small ponds", "10.5555/dry", abstract="Ponds dry out in summer.")
    with closing(Services()) as services:
        monkeypatch.setenv("MULTILO_SERVICES", json.dumps(services.addresses("crossref")))
        services.find(paper)
        with neovim(project / PAPER) as nvim:
            nvim.command("Multilo import 10.5555/dry")
            nvim.sees("2  refs.bib")
            nvim.command("Multilo answer 2")
            nvim.until(lambda: paper.title in (project / "refs.bib").read_text(encoding="utf-8"))
            nvim.command("Multilo verify")
            nvim.sees("2  Always")
            nvim.command("Multilo answer 2")
            nvim.sees("not-found (alder2019)", "qf")
            nvim.command("Multilo fetch")
            nvim.is_told("alder2019: ")
            nvim.command("Multilo find drying ponds")
            nvim.sees(paper.title)


def test_it_runs_beside_marksman(project, monkeypatch):
    prefix = Path(program("marksman")).parents[1]
    if (prefix / "conda-meta").exists():  # Its launcher expects an activated environment.
        monkeypatch.setenv("CONDA_PREFIX", str(prefix))
        monkeypatch.setenv("DOTNET_ROOT", str(prefix / "lib" / "dotnet"))
    write_files(project, {".marksman.toml": ""})
    marksman = "{ cmd = { 'marksman', 'server' }, filetypes = { 'markdown' }, root_markers = { '.marksman.toml' } }"
    init = f"vim.o.cmdheight = 5; vim.lsp.config('marksman', {marksman}); vim.lsp.enable({{ 'marksman', 'multilo' }})"
    with neovim(project / PAPER, init=init) as nvim:
        nvim.until(lambda: {words for _, words in nvim.squiggles} == {"[[#nowhere]]", "birch2002"})
        nvim.go_to("birch2002")
        nvim.press("gra")
        nvim.until(lambda: "Table of Contents" in str(nvim.value("picker and picker.labels")))
        nvim.pick("birch2020")
        nvim.until(lambda: {words for _, words in nvim.squiggles} == {"[[#nowhere]]"})
        nvim.press("K")
        nvim.sees("Notes of Birch on ponds")


def test_the_first_citation_offers_the_judge_without_taking_the_keyboard(example, empty_cache):
    with neovim(example / PAPER) as nvim:
        nvim.press("Go")
        nvim.sees("1  Download")
        nvim.press("1<CR>Yes<Esc>")
        assert nvim.text.endswith("1\nYes\n")
        nvim.command("Multilo answer 2")
        nvim.is_told("Claims are not checked")
        nvim.until(lambda: nvim.squiggles >= {("unknown-key", "newts2091")})


@pytest.mark.parametrize(
    ("name", "text"),
    [
        (
            "main.tex",
            "\\documentclass{article}\\begin{document}\nÉté \\cite{birch2002}.\\bibliography{refs}\\end{document}\n",
        ),
        ("main.typ", 'Été @birch2002 says.\n#bibliography("refs.bib")\n'),
        ("main.qmd", "Été [@birch2002].\n"),
        ("main.Rmd", "Été [@birch2002].\n"),
    ],
    ids=["latex", "typst", "quarto", "r-markdown"],
)
def test_each_format_is_served(project, name, text):
    with neovim(write_files(project, {name: text}) / name) as nvim:
        nvim.until(lambda: nvim.squiggles == {("unknown-key", "birch2002")})
