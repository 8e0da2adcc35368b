import { window } from "vscode";
import type { Parts } from "../parts";
import { enter } from "../pickers/pick";
import { pickAgent, pickOptions } from "../pickers/run";
import type { Agent, ArgumentOf } from "../protocol";
import type { Row } from "../views/tree";
import { modelCommands } from "./models";

export function runCommands(parts: Parts) {
  const { server, focus, statuses, previews, chat } = parts;
  return {
    async runAgent(row?: Row<Agent>) {
      const place = focus.selection;
      await server.start();
      const agent = row?.value ?? (await pickAgent(parts));
      const instruction = agent.asks ? await enter(agent.asks, { title: agent.name }) : undefined;
      if (!statuses.model) await modelCommands(parts).chooseModel();
      await chat.runAgent({ ...place, ...(await pickOptions(parts, agent.name, { instruction })), agent: agent.name });
    },

    stopRun: () => server.run("stopRun", {}),

    undoRun: (run?: ArgumentOf<"undoRun">) => server.run("undoRun", { ...focus.project, ...run }),

    async showRun(run?: ArgumentOf<"showRun">) {
      const changes = await server.run("showRun", { ...focus.project, ...run });
      if (!changes.length) void window.showInformationMessage("That run changed no file.");
      for (const change of changes)
        await previews.compare(change, change.before, "without the run", changes.length < 2);
    },
  };
}
