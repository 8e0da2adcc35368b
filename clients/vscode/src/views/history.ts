import { ThemeIcon } from "vscode";
import { shortTime } from "../messages";
import type { Parts } from "../parts";
import type { Version } from "../protocol";
import { group, type Row } from "./tree";

export async function historyRows({ server, focus }: Parts): Promise<Row[]> {
  const [versions, trash] = await Promise.all([
    server.run("listHistory", focus.project),
    server.run("listTrash", focus.project),
  ]);
  const names = [...new Set(versions.map(({ name }) => name))];
  const ofFile = (name: string) => versions.filter((one) => one.name === name).map((one) => row(one, one.label));
  const deleted = trash.map((item) => row(item, item.name));
  return [
    ...names.flatMap((name) => group(name, ofFile(name), { iconPath: new ThemeIcon("history") })),
    ...group("Trash", deleted, { iconPath: new ThemeIcon("trash") }),
  ];
}

function row(version: Version, description: string): Row<Version> {
  return {
    label: shortTime(version.time),
    description,
    tooltip: `${version.name}\n${version.label}\n${shortTime(version.time)}`,
    contextValue: "multilo.version",
    command: { title: "Compare with Now", command: "multilo.ui.showVersion", arguments: [version] },
    value: version,
  };
}
