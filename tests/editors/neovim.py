"""A writer at a real Neovim, which has a screen but no terminal."""

import os
import shutil
import sys
import time
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

import pynvim
import pytest

from tests.projects import write_files

PLUGIN = Path(__file__).parents[2] / "clients" / "neovim"
PATIENCE = 90

# Stands where a picker plugin would, as Neovim's own picker leaves its list where no request can read it.
_PICKER = """
vim.ui.select = function(items, options, choose)
  _G.picker = { labels = vim.tbl_map(options.format_item or tostring, items), items = items, choose = choose }
end
"""
_ON_SCREEN = """
vim.cmd.redraw()
local rows = {}
for row = 1, vim.o.lines do
  rows[row] = ""
  for column = 1, vim.o.columns do
    rows[row] = rows[row] .. vim.fn.screenstring(row, column)
  end
end
return table.concat(rows, "\\n")
"""
_LOG = "table.concat(vim.F.npcall(vim.fn.readfile, require('vim.lsp.log').get_filename(), '', -10) or {}, '\\n')"
_IN_WINDOWS = """
local wanted = ...
return vim.iter(vim.api.nvim_tabpage_list_wins(0)):map(function(window)
  local buffer = vim.api.nvim_win_get_buf(window)
  if (vim.api.nvim_win_get_config(window).relative ~= "" and "float" or vim.bo[buffer].filetype) == wanted then
    return table.concat(vim.api.nvim_buf_get_lines(buffer, 0, -1, false), "\\n")
  end
end):join("\\n")
"""


def program(name):
    return shutil.which(name) or pytest.skip(f"editor missing: {name} is not on PATH")


def until(condition, describe=str):
    deadline = time.monotonic() + PATIENCE
    while not (result := condition()):
        assert time.monotonic() < deadline, describe()
        time.sleep(0.02)
    return result


def clean_profile(folder):
    """The environment of an editor that has no settings yet, and finds this server. The judge's cache stays."""
    places = {f"XDG_{kind}_HOME": str(folder / kind.lower()) for kind in ("CONFIG", "DATA", "STATE")}
    return places | {"PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}


class Neovim:
    def __init__(self, nvim):
        self._nvim = nvim

    def lua(self, code, *arguments):
        """Fails, where a request would hang, if Neovim has stopped at "Press ENTER"."""
        until(lambda: not self._nvim.api.get_mode()["blocking"] or self._assert_no_prompt())
        return self._nvim.exec_lua(code, *arguments)

    def value(self, expression):
        return self.lua(f"return {expression}")

    def until(self, condition):
        return until(condition, lambda: f"{self.screen}\n{self.value(_LOG)}")

    def press(self, keys):
        self._nvim.input(keys)
        self.lua("")

    def command(self, line):
        self.press(f":{line.replace('<', '<lt>')}<CR>")

    def go_to(self, words):
        assert self.lua(r"return vim.fn.search('\\V' .. ..., 'cw')", words)

    def pick(self, words):
        labels = self.until(lambda: self.value("picker and picker.labels"))
        [number, *_] = [number for number, label in enumerate(labels, 1) if words in label] or pytest.fail(str(labels))
        self.lua("local shown = picker; picker = nil; vim.schedule_wrap(shown.choose)(shown.items[...], ...)", number)

    def completions(self, line):
        return self.lua("return vim.fn.getcompletion(..., 'cmdline')", line)

    def shown(self, kind):
        """The text of the windows of that filetype, or of the floating ones."""
        return self.lua(_IN_WINDOWS, kind)

    def sees(self, words, kind="float"):
        self.until(lambda: words in self.shown(kind))

    def is_told(self, words):
        self.until(lambda: words in self.shown("float") + self.value("vim.fn.execute('messages')"))

    def has(self, words):
        self.until(lambda: words in self.text)

    def marks(self, group):
        """The words that a highlight group covers or adds."""
        found = self.value("vim.api.nvim_buf_get_extmarks(0, -1, 0, -1, { details = true })")
        covered = [
            self._words(row, column, mark["end_row"], mark["end_col"])
            for _, row, column, mark in found
            if group in str(mark.get("hl_group"))
        ]
        return covered + [text for *_, mark in found for text, used in mark.get("virt_text", ()) if used == group]

    @property
    def squiggles(self):
        """Each diagnostic's code, with the words under it."""
        found = self.value("vim.diagnostic.get(0)")
        return {(one["code"], self._words(one["lnum"], one["col"], one["end_lnum"], one["end_col"])) for one in found}

    @property
    def text(self):
        return "\n".join(self.value("vim.api.nvim_buf_get_lines(0, 0, -1, false)")) + "\n"

    @property
    def screen(self):
        return self.lua(_ON_SCREEN)

    @property
    def status(self):
        return self.value("require('multilo').status()")

    @property
    def servers(self):
        return self.value("vim.tbl_map(function(client) return client.name end, vim.lsp.get_clients())")

    def _words(self, *edges):
        return "\n".join(self.lua("return vim.F.npcall(vim.api.nvim_buf_get_text, 0, ...)", *edges, {}) or ())

    def _assert_no_prompt(self):
        if self._nvim.api.get_mode()["mode"].startswith("r"):
            self._nvim.input("<CR>")
            pytest.fail(f"Neovim waited for ENTER after:\n{self._nvim.funcs.execute('messages')}")


@contextmanager
def neovim(file, init="vim.lsp.enable('multilo')", plugin=True):
    """Opens a file, in its folder, in a profile that has only this init.lua and perhaps the plugin."""
    with TemporaryDirectory() as profile, patch.dict(os.environ, clean_profile(Path(profile))):
        install = f"vim.opt.runtimepath:append([[{PLUGIN}]])\n" * plugin
        write_files(Path(profile), {"config/nvim/init.lua": f"{install}{init}\n{_PICKER}"})
        yield from _session(file)


def _session(file):
    nvim = pynvim.attach("child", argv=[program("nvim"), "--embed", "--headless", "-n"])
    editor = Neovim(nvim)
    try:
        nvim.ui_attach(120, 40, ext_linegrid=True)
        editor.lua(
            "vim.fn.chdir(vim.fs.dirname(...)); vim.cmd.edit(vim.fn.fnameescape(vim.fs.basename(...)))", str(file)
        )
        yield editor
        assert not (error := editor.value("vim.v.errmsg")), error
    finally:
        with suppress(EOFError, OSError):
            nvim.input("<C-\\><C-n>")
            nvim.command("qall!")
        nvim.close()
