import { ThemeIcon } from "vscode";
import type { Parts } from "../parts";
import type { Agent } from "../protocol";
import type { Row } from "./tree";

const ICONS: Record<string, string> = { selection: "selection", document: "file", project: "files" };

export async function agentRows({ server, focus }: Parts): Promise<Row<Agent>[]> {
  return (await server.run("listAgents", focus.project)).map((agent) => ({
    id: agent.name,
    label: agent.name,
    description: agent.description,
    tooltip: `${agent.description}\n\nWorks on the ${agent.scope}. Suits a ${agent.tier} model.`,
    iconPath: new ThemeIcon(ICONS[agent.scope] ?? "file"),
    contextValue: "multilo.agent",
    command: { title: "Run", command: "multilo.ui.runAgent", arguments: [{ value: agent }] },
    value: agent,
  }));
}
