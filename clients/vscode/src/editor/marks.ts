import { isDeepStrictEqual } from "node:util";
import {
  type Disposable,
  EventEmitter,
  type TextDocument,
  type TextEditor,
  ThemeColor,
  window,
  workspace,
} from "vscode";
import type { Marks } from "../protocol";
import type { Server } from "../server/server";
import { setWhen } from "../when";
import { fromWire } from "./ranges";

const INSERTED = new ThemeColor("diffEditor.insertedTextBackground");

/** Draws waiting suggestions as struck and added words, and highlights what the last run wrote. */
export class DrawnMarks {
  private readonly byUri = new Map<string, Marks>();
  private readonly changed = new EventEmitter<void>();
  readonly onDidChange = this.changed.event;

  private readonly struck = window.createTextEditorDecorationType({
    textDecoration: "line-through",
    backgroundColor: new ThemeColor("diffEditor.removedTextBackground"),
  });
  private readonly added = window.createTextEditorDecorationType({
    after: {
      backgroundColor: INSERTED,
      color: new ThemeColor("editor.foreground"),
      fontStyle: "italic",
      margin: "0 0 0 2px",
    },
  });
  private readonly edited = window.createTextEditorDecorationType({
    backgroundColor: INSERTED,
    overviewRulerColor: new ThemeColor("editorOverviewRuler.modifiedForeground"),
  });

  constructor(server: Server, subscriptions: Disposable[]) {
    subscriptions.push(
      this.struck,
      this.added,
      this.edited,
      server.on("marks", (marks) => {
        // A lens that is drawn anew loses the click that it is getting.
        if (isDeepStrictEqual(marks, this.byUri.get(marks.uri))) return;
        this.byUri.set(marks.uri, marks);
        this.draw();
      }),
      server.onDidStop(() => {
        this.byUri.clear();
        this.draw();
      }),
      workspace.onDidCloseTextDocument(({ uri }) => this.byUri.delete(uri.toString())),
      window.onDidChangeVisibleTextEditors(() => this.draw()),
      window.onDidChangeActiveTextEditor(() => this.enableKeys()),
    );
  }

  of(document: TextDocument): Marks | undefined {
    return this.byUri.get(document.uri.toString());
  }

  private draw(): void {
    for (const editor of window.visibleTextEditors) this.drawIn(editor);
    this.enableKeys();
    this.changed.fire();
  }

  private drawIn(editor: TextEditor): void {
    const marks = this.of(editor.document);
    // What is drawn moves with the typing, until the marks for the new text arrive.
    if (marks && marks.version !== editor.document.version) return;
    const changes = (marks?.suggestions ?? [])
      .flatMap((suggestion) => suggestion.changes)
      .map(({ range, text }) => ({ range: fromWire(range), text }));
    const struck = changes.map(({ range }) => range).filter((range) => !range.isEmpty);
    const added = changes
      .filter(({ text }) => text)
      .map(({ range, text }) => ({ range, renderOptions: { after: { contentText: onOneLine(text) } } }));
    editor.setDecorations(this.struck, struck);
    editor.setDecorations(this.added, added);
    editor.setDecorations(this.edited, (marks?.edited ?? []).map(fromWire));
  }

  private enableKeys(): void {
    const editor = window.activeTextEditor;
    const waiting = (editor && this.of(editor.document)?.suggestions) ?? [];
    setWhen("hasSuggestions", waiting.length > 0);
  }
}

/** A decoration shows only its first line, and drops the plain spaces at its ends. */
function onOneLine(text: string): string {
  return text.replace(/(\r?\n){2,}/g, " ¶ ").replace(/\s/g, "\u00a0");
}
