import { window, workspace } from "vscode";
import { shortTime } from "../messages";
import type { Parts } from "../parts";
import { pick } from "../pickers/pick";
import type { Version } from "../protocol";
import type { Row } from "../views/tree";

export function historyCommands({ server, focus, previews }: Parts) {
  const restore = ({ id }: Version) => server.run("restore", { ...focus.project, id });
  return {
    async showVersion(version: Version) {
      const text = await server.run("showVersion", { ...focus.project, id: version.id });
      await previews.compare(version, text, shortTime(version.time));
    },

    restore: ({ value }: Row<Version>) => value && restore(value),

    async restoreVersion() {
      const lists = Promise.all([server.run("listHistory", focus.project), server.run("listTrash", focus.project)]);
      const choices = lists.then(([versions, trash]) => [
        ...versions.map((version) => choice("history", version)),
        ...trash.map((version) => choice("trash", version)),
      ]);
      await restore(await pick(choices, { title: "Restore which version?", ifEmpty: "No version is kept yet." }));
    },

    async exportLog() {
      const formats = [
        { label: "Markdown", value: "markdown" as const },
        { label: "CSV", value: "csv" as const },
      ];
      const format = await pick(formats, { title: "Export the AI-use log" });
      const content = await server.run("exportLog", { ...focus.project, format });
      const language = format === "markdown" ? format : undefined;
      await window.showTextDocument(await workspace.openTextDocument({ content, language }));
    },
  };
}

function choice(icon: string, value: Version) {
  return { label: `$(${icon}) ${value.label}`, description: `${value.name} · ${shortTime(value.time)}`, value };
}
