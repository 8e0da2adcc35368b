import { commands, type Disposable } from "vscode";
import { report } from "../messages";
import type { Parts } from "../parts";
import { chatCommands } from "./chat";
import { claimCommands } from "./claims";
import { historyCommands } from "./history";
import { libraryCommands } from "./library";
import { modelCommands } from "./models";
import { projectCommands } from "./project";
import { runCommands } from "./runs";
import { suggestionCommands } from "./suggestions";

const GROUPS = [
  runCommands,
  chatCommands,
  suggestionCommands,
  claimCommands,
  libraryCommands,
  historyCommands,
  modelCommands,
  projectCommands,
];

/** As `multilo.ui.NAME`: the language client registers the server's own `multilo.NAME`. */
export function registerCommands(parts: Parts): Disposable[] {
  const all = GROUPS.flatMap((group) => Object.entries<(...args: never[]) => unknown>(group(parts)));
  return all.map(([name, command]) =>
    commands.registerCommand(`multilo.ui.${name}`, async (...args: never[]) => {
      try {
        await command(...args);
      } catch (error) {
        report(error);
      }
    }),
  );
}
