import { commands } from "vscode";

type Key = "started" | "running" | "inManuscript" | "hasVerdict" | "hasModel" | "hasSuggestions";

const known = new Map<Key, boolean>();

/** For the `when` clauses of package.json. */
export function setWhen(key: Key, value: boolean): void {
  if (known.get(key) === value) return;
  known.set(key, value);
  void commands.executeCommand("setContext", `multilo.${key}`, value);
}
