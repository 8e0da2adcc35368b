import { type Disposable, StatusBarAlignment, type StatusBarItem, window } from "vscode";
import type { Statuses } from "./statuses";

export function showStatusBar(statuses: Statuses): Disposable[] {
  const run = item("run", "Multilo: Run", "multilo.ui.stopRun", 103);
  const citations = item("citations", "Multilo: Citations", "multilo.claims.focus", 102);
  const model = item("model", "Multilo: Model", "multilo.ui.chooseModel", 101);

  const updates = statuses.onDidChange(() => {
    const { current, runs } = statuses;
    const stop = runs.size > 1 ? `Stop ${runs.size} runs` : "Stop run";
    show(run, runs.size > 0, `$(debug-stop) ${stop}`, [stop, ...runs.values()].filter(Boolean).join("\n"));

    const { supported = 0, flagged = 0, unchecked = 0, text = "" } = current ?? {};
    const counts = `$(pass) ${supported} $(warning) ${flagged} $(circle-large-outline) ${unchecked}`;
    show(citations, supported + flagged + unchecked > 0, counts, text);

    const name = statuses.model;
    show(model, !!current, `$(hubot) ${name?.split("/").at(-1) ?? "No model"}`, `Multilo: ${name ?? "choose a model"}`);
  });
  return [run, citations, model, updates];
}

function item(id: string, name: string, command: string, priority: number): StatusBarItem {
  return Object.assign(window.createStatusBarItem(id, StatusBarAlignment.Right, priority), { name, command });
}

function show(item: StatusBarItem, isShown: boolean, text: string, tooltip: string): void {
  Object.assign(item, { text, tooltip, accessibilityInformation: { label: tooltip } });
  if (isShown) item.show();
  else item.hide();
}
