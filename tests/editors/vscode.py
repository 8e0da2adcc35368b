"""A writer at a real VS Code: code-server, on loopback, in Chromium."""

import json
import os
import re
import shutil
import signal
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.projects import write_files

CLIENT = Path(__file__).parents[2] / "clients" / "vscode"
PATIENCE = 120
_QUIET = {
    "workbench.startupEditor": "none",
    "workbench.secondarySideBar.defaultVisibility": "hidden",
    "security.workspace.trust.startupPrompt": "never",
    "security.workspace.trust.banner": "never",
    "chat.disableAIFeatures": True,
    "workbench.editor.useModal": "off",
    "editor.autoClosingBrackets": "never",
    "editor.autoClosingQuotes": "never",
    "editor.autoSurround": "never",
    "files.autoSave": "off",
    "remote.autoForwardPorts": False,
    "editor.minimap.enabled": False,
    "[markdown]": {"editor.wordWrap": "off"},
}


def program(name):
    return shutil.which(name) or pytest.skip(f"editor missing: {name} is not on PATH")


def package(vsix):
    npm = program("npm")
    if not (CLIENT / "node_modules").is_dir():
        subprocess.run([npm, "ci"], cwd=CLIENT, check=True)
    environment = os.environ | {"PYTHON": sys.executable}
    subprocess.run([npm, "run", "package", "--", vsix], cwd=CLIENT, env=environment, check=True)
    return vsix


class VSCode:
    def __init__(self, page, profile):
        self.page, self.profile = page, profile
        self.editor = page.locator(".editor-group-container.active .monaco-editor").last
        self.text = self.editor.locator(".view-lines").first
        self.picker = page.locator(".quick-input-widget")
        self.status_bar = page.locator(".statusbar")
        self.chat = page.frame_locator('iframe.webview[src*="multilo"]').frame_locator("#active-frame")

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)

    def open(self, name):
        self.page.locator(".explorer-folders-view").get_by_text(name, exact=True).dblclick()
        expect(self.page.locator(".tab.active")).to_contain_text(name)
        expect(self.text).to_be_visible()

    def command(self, title):
        self.press("F1")
        self.picker.locator("input[type=text]").fill(f">{title}")
        self.pick(title)

    def pick(self, label):
        labels = self.picker.locator(".label-name", has_text=re.compile(rf"^\s*{re.escape(label)}…?$"))
        labels.first.click()

    def enter(self, prompt, text):
        expect(self.picker).to_contain_text(prompt)
        self.picker.locator(".quick-input-box input").fill(text)
        self.press("Enter")

    def run_agent(self, agent, instruction, how="Run"):
        self.command("Multilo: Run Agent")
        expect(self.picker).to_contain_text("Which agent?")
        self.picker.locator("input[type=text]").fill(agent)
        self.pick(agent)
        self.enter("Enter", instruction)
        self.pick(how)

    def word(self, words):
        return self.text.get_by_text(words).last

    def lens(self, title):
        return self.editor.locator(".codelens-decoration").get_by_text(title, exact=True)

    def view(self, title):
        return self.page.locator(".pane", has=self.page.locator(".pane-header .title", has_text=title))

    def say(self, text):
        self.chat.get_by_label("Message").fill(text)
        self.chat.get_by_label("Message").press("Enter")

    def expect_message(self, text):
        """In the list of notifications, as a toast may be gone before a slow machine has looked."""
        self.command("Notifications: Show Notifications")
        expect(self.page.locator(".notifications-center")).to_contain_text(text)
        self.command("Notifications: Clear All Notifications")

    def has_started_server(self):
        return any("Starting " in log.read_text() for log in self.profile.rglob("Multilo.log"))

    def change_settings(self, changes):
        """In the editor, as code-server doesn't watch the file."""
        settings = json.loads((self.profile / "User" / "settings.json").read_text()) | changes
        self.command("Preferences: Open User Settings (JSON)")
        expect(self.text).to_contain_text("workbench.startupEditor")
        expect(self.editor).to_contain_class("focused")
        self.press("Control+a")
        self.page.keyboard.insert_text(json.dumps(settings))
        expect(self.page.locator(".tab.active.dirty")).to_contain_text("settings.json")
        self.press("Control+s")
        expect(self.page.locator(".tab.active.dirty")).to_have_count(0)
        self.command("View: Close Editor")


@contextmanager
def editing(opened, vsix, profile, settings, path=None):
    """`opened` is a folder or a .code-workspace file. `path` is where the editor finds `multilo-ls`."""
    code_server, chromium = program("code-server"), program("chromium")
    write_files(profile, {"User/settings.json": json.dumps(_QUIET | settings), "config.yaml": "auth: none"})
    # code-server's launcher takes the first node on PATH, and needs the one that came with it.
    folders = [path or Path(sys.executable).parent, Path(code_server).parent, os.environ["PATH"]]
    environment = os.environ | {"PATH": os.pathsep.join(map(str, folders)), "EXTENSIONS_GALLERY": "{}"}
    # Unless it is started from a terminal, VS Code takes its PATH from a login shell.
    environment |= {"VSCODE_CLI": "1", "XDG_DATA_HOME": str(profile)}
    command = [code_server, "--config", profile / "config.yaml", "--user-data-dir", profile]
    command += ["--extensions-dir", profile / "extensions"]
    subprocess.run([*command, "--install-extension", vsix], env=environment, check=True)

    command += ["--bind-addr", "127.0.0.1:0", "--disable-telemetry", "--disable-update-check", "--disable-proxy"]
    with _serving(command, environment, profile / "log") as address, sync_playwright() as playwright:
        only_loopback = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
        browser = playwright.chromium.launch(executable_path=chromium, args=[only_loopback])
        page = browser.new_page(viewport={"width": 1400, "height": 860})
        page.set_default_timeout(PATIENCE * 1000)
        expect.set_options(timeout=PATIENCE * 1000)
        page.goto(f"{address}?{'folder' if opened.is_dir() else 'workspace'}={opened}")
        try:
            yield VSCode(page, profile)
        finally:
            page.screenshot(path=profile / "last.png")
            print(f"The screen at the end: {profile / 'last.png'}")
            browser.close()


@contextmanager
def _serving(command, environment, log):
    with log.open("w") as output:
        process = subprocess.Popen(command, env=environment, stdout=output, stderr=output, start_new_session=True)
    try:
        deadline = time.monotonic() + PATIENCE
        while not (listening := re.search(r"listening on (http://\S+)", log.read_text())):
            assert process.poll() is None and time.monotonic() < deadline, log.read_text()
            time.sleep(0.1)
        yield listening[1]
    finally:
        os.killpg(process.pid, signal.SIGKILL)
        process.wait()
