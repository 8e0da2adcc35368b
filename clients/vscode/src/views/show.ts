import { type Disposable, workspace } from "vscode";
import type { Parts } from "../parts";
import { agentRows } from "./agents";
import { claimRows } from "./claims";
import { historyRows } from "./history";
import { libraryRows } from "./library";
import { type Row, tree } from "./tree";

/** The side views. They don't start the server, as one may have been left open from another project. */
export function showViews(parts: Parts): Disposable[] {
  const { server, focus, statuses } = parts;
  const view = (name: string, rows: (parts: Parts) => Promise<Row[]>) =>
    tree(`multilo.${name}`, async () => (server.isRunning ? rows(parts) : []));
  const claims = view("claims", claimRows);
  const library = view("library", libraryRows);
  const trees = [claims, library, view("agents", agentRows), view("history", historyRows)];
  const refreshAll = () => {
    for (const one of trees) one.refresh();
  };

  // A library can have thousands of entries, so it is not listed again at each keystroke.
  let coverage: string | undefined;
  const followStatus = () => {
    claims.refresh();
    if (coverage !== statuses.current?.text) library.refresh();
    coverage = statuses.current?.text;
  };

  const files = workspace.createFileSystemWatcher("**/{.multilo/**,*.bib,*.pdf}");
  const triggers = [server.onDidStart, server.onDidStop, server.onDidAct, focus.onDidChange];
  return [
    ...trees,
    files,
    ...[...triggers, files.onDidCreate, files.onDidChange, files.onDidDelete].map((on) => on(refreshAll)),
    server.on("status", followStatus),
  ];
}
