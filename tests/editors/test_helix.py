"""Real Helix in a pseudo-terminal, set up as docs/helix.md says. It has no plugin, and can't show a question."""

import os
import re
import subprocess
from contextlib import contextmanager
from pathlib import Path

import pytest

from tests.editors.neovim import clean_profile, program, until
from tests.projects import write_files
from tests.scripted_model import call

MANUAL = Path(__file__).parents[2] / "docs" / "helix.md"


class Helix:
    def __init__(self, socket):
        self._socket = socket

    def tmux(self, *arguments, **options):
        command = [program("tmux"), "-u", "-f", os.devnull, "-S", self._socket, *arguments]
        return subprocess.run(command, check=True, capture_output=True, encoding="utf-8", **options).stdout

    @property
    def screen(self):
        return self.tmux("capture-pane", "-p")

    def sees(self, words):
        until(lambda: words in self.screen, lambda: self.screen)

    def press(self, *keys):
        self.tmux("send-keys", *keys)

    def go_to(self, words):
        self.press("g", "g", f"/{words}", "Enter", r"\;")

    def act(self, title):
        """Opens the code actions, and takes the one with that title."""
        self.press("Space", "a")
        self.sees(title)
        rows = self.screen.splitlines()
        row, column = next((row, line.index(title)) for row, line in enumerate(rows) if title in line)
        # The menu opens on the row below the cursor, whose line the status bar gives.
        cursor = int(re.search(r"(\d+):\d+\s*$", rows[-2])[1])
        assert row >= cursor and column
        self.press(*["Down"] * (row - cursor), "Enter")


@contextmanager
def helix(file, profile):
    languages = re.search(r"```toml\n(.*?)```", MANUAL.read_text(encoding="utf-8"), re.DOTALL)[1]
    write_files(profile, {"config/helix/languages.toml": languages})
    editor, command = Helix(profile / "tmux"), [program("hx"), "--log", profile / "log", file.name]
    editor.tmux(
        "new-session", "-d", "-x160", "-y60", *command, cwd=file.parent, env=os.environ | clean_profile(profile)
    )
    try:
        yield editor
    finally:
        editor.tmux("kill-server")


@pytest.fixture
def hx(example, judge, model, tmp_path_factory):
    with helix(example / "paper.md", tmp_path_factory.mktemp("hx")) as editor:
        editor.sees("● 4")
        yield editor


def test_squiggle_hover_and_quick_fix(hx):
    hx.go_to("traffic")
    hx.sees("traffic2022 is about something else")
    hx.press("Space", "k")
    hx.sees("Another source in your library supports the claim")
    hx.press("C-c")
    until(lambda: "Another source in your library" not in hx.screen)
    hx.act("Cite shade2022 instead")
    hx.sees("ponds [@shade2022].")
    hx.sees("● 3")


def test_agents_suggestions_and_questions_through_code_actions(hx, model, example):
    model.will(call("suggest_edit", path="paper.md", old="always causes", new="may go with", reason="As the source."))
    hx.go_to("reeds20")
    hx.act("Reword the claim")
    hx.sees("Done. No file was changed. Left 1 suggestion")
    hx.go_to("always")
    hx.sees("As the source.")
    hx.act("Accept suggestion")
    hx.sees("Reed cover may go with a rise")

    hx.go_to("Introduction")
    model.will(call("create_file", path=".multilo/voice.md", text="Write plainly.\n"))
    hx.press(':lsp-workspace-command multilo.runAgent {"agent": "edit", "instruction": "Note my voice."}', "Enter")
    hx.sees("Hover to read on")
    hx.press("Space", "a")
    hx.sees("hover first")
    assert "→ Allow" not in hx.screen
    hx.press("C-c")
    hx.press("Space", "k")
    hx.sees("+Write plainly.")
    hx.act("→ Allow")
    hx.sees("Created .multilo/voice.md")

    hx.act("Multilo: agents")
    hx.sees("Answer with a code action: Multilo")
    hx.act("→ Undo the last run")
    until(lambda: not (example / ".multilo" / "voice.md").exists())
