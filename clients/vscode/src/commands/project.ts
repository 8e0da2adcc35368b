import { cp, mkdir } from "node:fs/promises";
import { join } from "node:path";
import { commands, Uri, ViewColumn, window } from "vscode";
import type { Parts } from "../parts";

export function projectCommands({ context, server, focus, previews }: Parts) {
  return {
    count: () => server.run("count", focus.place),
    trustProject: () => server.run("trustProject", focus.project),
    restart: () => server.restart(),
    showLog: () => server.log.show(),

    async getStarted() {
      // The first call of a window only makes VS Code load the walkthroughs of extensions, and shows its own.
      const open = () => commands.executeCommand("workbench.action.openWalkthrough", `${context.extension.id}#start`);
      await open();
      await open();
    },

    async doctor() {
      const symptoms = await server.run("doctor", focus.project);
      const sections = symptoms.map(({ topic, found, advice }) => `# ${topic}\n${found}\n${advice && `→ ${advice}\n`}`);
      await window.showTextDocument(previews.of("Multilo Doctor.md", sections.join("\n")));
    },

    async installServer() {
      await server.stop(); // Windows can't replace a program while it runs.
      await server.ownCopy.install();
      await server.start();
    },

    /** A copy, which keeps what the writer has done to it. */
    async openExample() {
      const folder = join(context.globalStorageUri.fsPath, "ponds");
      await cp(context.asAbsolutePath("out/example"), folder, { recursive: true, force: false });
      await mkdir(join(folder, ".multilo"), { recursive: true });
      const viewColumn = window.tabGroups.activeTabGroup.activeTab && !focus.editor ? ViewColumn.Beside : undefined;
      await window.showTextDocument(Uri.file(join(folder, "paper.md")), { viewColumn, preview: false });
      await server.start();
    },
  };
}
