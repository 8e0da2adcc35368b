import { homedir } from "node:os";
import { CancellationError, commands, window } from "vscode";
import { serverPath } from "../settings";
import type { OwnCopy } from "./own-copy";
import { succeeds } from "./programs";

const NAME = "multilo-ls";

/** The program to start: the one in the settings, the one on PATH, or the extension's own. */
export async function findServer(own: OwnCopy): Promise<string> {
  const named = serverPath()?.replace(/^~(?=[\\/])/, homedir());
  if (await succeeds(named ?? NAME, "--version")) return named ?? NAME;
  if (named) throw new Error(`The setting multilo.server_path is wrong: ${named} could not be run.`);
  if (await own.isCurrent()) return own.program;

  const answer = await window.showInformationMessage(
    "Multilo needs its server, multilo-ls. Install the copy that came with this extension? " +
      "It goes into the extension's own folder, with about 800 MB of Python packages from PyPI.",
    "Install",
    "I Have It Elsewhere",
  );
  if (answer !== "Install") {
    if (answer) void commands.executeCommand("workbench.action.openSettings", "multilo.server_path");
    throw new CancellationError();
  }
  await own.install();
  return own.program;
}
