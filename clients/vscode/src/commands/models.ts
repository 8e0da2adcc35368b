import { window } from "vscode";
import { storedKeys, storeKey } from "../keys";
import type { Parts } from "../parts";
import { enterKey, pickModel } from "../pickers/model";
import { pick } from "../pickers/pick";
import { pickAgent } from "../pickers/run";
import type { Agent } from "../protocol";
import type { Row } from "../views/tree";

export function modelCommands(parts: Parts) {
  const { context, server, focus, statuses } = parts;
  return {
    async chooseModel() {
      await server.start();
      const name = await pickModel(parts, "Which model should agents use?");
      statuses.noteModel(await server.run("chooseModel", { ...focus.project, name }));
    },

    async chooseAgentModel(row?: Row<Agent>) {
      await server.start();
      const { name: agent } = row?.value ?? (await pickAgent(parts));
      const name = await pickModel(parts, `Which model should ${agent} use?`, agent);
      await server.run("chooseModel", { ...focus.project, name, agent });
    },

    async setKey() {
      await enterKey(parts);
      void window.showInformationMessage("The key is stored. “Multilo: Choose Model” now lists its models.");
    },

    async removeKey() {
      const names = Object.keys(await storedKeys(context.secrets)).map((name) => ({ label: name, value: name }));
      await storeKey(context.secrets, await pick(names, { title: "Remove which key?", ifEmpty: "No key is stored." }));
    },
  };
}
