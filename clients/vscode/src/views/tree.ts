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

/** VS Code asks for the rows only while the view is on screen. */
export function tree(id: string, rows: () => Promise<Row[]>): Tree {
  const changed = new EventEmitter<void>();
  let isDue = false;
  const view = window.createTreeView<Row>(id, {
    treeDataProvider: {
      onDidChangeTreeData: changed.event,
      getTreeItem: (row) => row,
      async getChildren(parent) {
        if (parent) return parent.children;
        view.message = undefined;
        return rows().catch((error) => {
          view.message = messageOf(error);
          return [];
        });
      },
    },
  });
  return Object.assign(Disposable.from(view, changed), {
    refresh() {
      if (isDue) return;
      isDue = true;
      setTimeout(() => {
        isDue = false;
        changed.fire();
      }, PAUSE_MILLISECONDS);
    },
  });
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
