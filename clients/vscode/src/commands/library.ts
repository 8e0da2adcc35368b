import { Uri, window } from "vscode";
import { openSourceFile } from "../editor/source-files";
import { answered } from "../messages";
import type { Parts } from "../parts";
import { enter } from "../pickers/pick";
import type { Source } from "../protocol";
import type { Row } from "../views/tree";

export function libraryCommands({ server, focus }: Parts) {
  return {
    async importFiles() {
      const title = "Reference exports or PDFs";
      const files = await answered(window.showOpenDialog({ title, canSelectMany: true, openLabel: "Import" }));
      await server.run("importReferences", { ...focus.project, items: files.map(String) });
    },

    async importIdentifiers() {
      const typed = await enter("DOIs, arXiv ids or PMIDs, with spaces between them", { title: "Import references" });
      await server.run("importReferences", { ...focus.project, items: typed.split(/\s+/) });
    },

    async findSourcesOnTopic() {
      const query = await enter("What should the sources be about?", { title: "Find sources" });
      await server.run("findSources", { ...focus.project, query });
    },

    fetchSources: () => server.run("fetchSources", focus.project),
    verifyReferences: () => server.run("verifyReferences", focus.project),

    async openFullText({ value }: Row<Source>) {
      if (value?.file) await openSourceFile(Uri.parse(value.file));
    },
  };
}
