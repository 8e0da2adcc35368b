import { setTimeout } from "node:timers/promises";
import { type Command, Disposable, EventEmitter, type TreeItem, TreeItemCollapsibleState, Uri, window } from "vscode";
import { fromWire } from "../editor/ranges";
import { messageOf } from "../messages";
import type { Place } from "../protocol";

const PAUSE_MILLISECONDS = 300;

/** A view's commands are given the row that was clicked. */
export interface Row<Value = unknown> extends TreeItem {
  value?: Value;
  children?: Row[];
}

export interface Tree extends Disposable {
  refresh(): void;
}

/** Loads its rows only while on screen. It is drawn anew only if they differ, as that loses a click under way. */
export function tree(id: string, load: () => Promise<Row[]>): Tree {
  const changed = new EventEmitter<void>();
  let rows: Row[] = [];
  let loading = Promise.resolve();
  let isDue = false;
  const view = window.createTreeView<Row>(id, {
    treeDataProvider: {
      onDidChangeTreeData: changed.event,
      getTreeItem: (row) => row,
      getChildren: (parent) => (parent ? parent.children : rows),
    },
  });

  async function update(): Promise<void> {
    isDue = false;
    if (!view.visible) return;
    const before = described(rows);
    try {
      [rows, view.message] = [await load(), undefined];
    } catch (error) {
      [rows, view.message] = [[], messageOf(error)];
    }
    if (described(rows) !== before) changed.fire();
  }

  function refresh(pause = PAUSE_MILLISECONDS): void {
    if (isDue) return;
    isDue = true;
    loading = loading.then(() => setTimeout(pause)).then(update);
  }

  const showing = view.onDidChangeVisibility(() => refresh(0));
  return Object.assign(Disposable.from(view, changed, showing), { refresh });
}

/** A Uri's own JSON changes as it caches its forms, and a row's command follows from the rest anyway. */
function described(rows: Row[]): string {
  return JSON.stringify(rows, (key, value) => (key === "command" ? undefined : value));
}

/** An empty group is left out. */
export function group(label: string, children: Row[], more: Partial<Row> = {}): Row[] {
  const collapsibleState = TreeItemCollapsibleState.Expanded;
  return children.length
    ? [{ id: label, label, description: `${children.length}`, collapsibleState, children, ...more }]
    : [];
}

export function goTo({ uri, range }: Required<Place>): Command {
  // Nothing is selected, as the next run would take a selection for its subject.
  const selection = fromWire({ start: range.start, end: range.start });
  return { title: "Go There", command: "vscode.open", arguments: [Uri.parse(uri), { selection }] };
}
