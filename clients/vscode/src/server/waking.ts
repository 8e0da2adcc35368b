import { type Disposable, type ExtensionContext, type TextEditor, window, workspace } from "vscode";
import { callsForServer } from "../editor/manuscripts";
import { report } from "../messages";
import type { Server } from "./server";

/** Starts the server for the first manuscript that the writer looks at, and keeps its settings and keys current. */
export function tend(server: Server, { secrets }: ExtensionContext): Disposable[] {
  let hasTried = false;
  async function wake(editors: readonly TextEditor[]): Promise<void> {
    for (const { document } of hasTried ? [] : editors) {
      if (!(await callsForServer(document)) || hasTried) continue;
      hasTried = true; // After a "no" to installing it, only a command asks again.
      await server.start().catch(report);
    }
  }

  void wake(window.visibleTextEditors);
  return [
    window.onDidChangeVisibleTextEditors(wake),
    workspace.onDidSaveTextDocument(() => wake(window.visibleTextEditors)),
    workspace.onDidGrantWorkspaceTrust(() => server.sendSettings()),
    workspace.onDidChangeConfiguration(async (change) => {
      if (change.affectsConfiguration("multilo.server_path") && hasTried) await server.restart().catch(report);
      else if (change.affectsConfiguration("multilo")) await server.sendSettings();
    }),
    secrets.onDidChange(() => server.sendKeys()),
  ];
}
