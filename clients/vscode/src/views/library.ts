import { ThemeIcon } from "vscode";
import type { Parts } from "../parts";
import type { Source } from "../protocol";
import { goTo, group, type Row } from "./tree";

/** By the server's words for how much of a source it can read. What needs attention comes first. */
const GROUPS: Record<string, [string, string]> = {
  "no text": ["No text", "circle-slash"],
  "an abstract or notes": ["Abstract or notes", "note"],
  "full text": ["Full text", "file-text"],
};

export async function libraryRows({ server, focus }: Parts): Promise<Row[]> {
  const sources = await server.run("listLibrary", focus.project);
  return Object.entries(GROUPS).flatMap(([text, [label, icon]]) => {
    const members = sources.filter((source) => source.text === text);
    return group(label, members.map(sourceRow), { iconPath: new ThemeIcon(icon) });
  });
}

function sourceRow(source: Source): Row<Source> {
  const cited = source.cited ? `cited ${source.cited}×` : "not cited";
  return {
    label: source.key,
    description: `${cited} · ${source.title}`,
    tooltip: `${source.byline}\n${source.title}`,
    contextValue: source.file ? "multilo.sourceWithFile" : "multilo.source",
    command: goTo(source),
    value: source,
  };
}
