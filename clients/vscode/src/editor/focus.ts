import { type Disposable, EventEmitter, languages, type TextEditor, window, workspace } from "vscode";
import type { InProject, Place } from "../protocol";
import { setWhen } from "../when";
import { MANUSCRIPTS } from "./manuscripts";
import { toWire } from "./ranges";

/** The manuscript last worked in. It stays so while the writer is in the chat, a diff or a bibliography. */
export class Focus {
  private last: TextEditor | undefined;
  private readonly changed = new EventEmitter<void>();
  readonly onDidChange = this.changed.event;

  constructor(subscriptions: Disposable[]) {
    subscriptions.push(
      window.onDidChangeActiveTextEditor(() => this.follow()),
      workspace.onDidCloseTextDocument((closed) => closed === this.last?.document && this.follow()),
    );
    this.follow();
  }

  get editor(): TextEditor | undefined {
    return this.last?.document.isClosed ? undefined : this.last;
  }

  get uri(): string | undefined {
    return this.editor?.document.uri.toString();
  }

  get project(): InProject {
    return { uri: this.uri };
  }

  get selection(): Partial<Place> {
    return { uri: this.uri, range: this.editor && toWire(this.editor.selection) };
  }

  /** For a command that can't do without a manuscript. */
  get place(): Place {
    const { uri, range } = this.selection;
    if (!uri) throw new Error("Open a manuscript first.");
    return { uri, range };
  }

  /** The selection, or else the whole file. */
  get extent(): Place {
    return this.editor?.selection.isEmpty ? { uri: this.place.uri } : this.place;
  }

  private follow(): void {
    const active = window.activeTextEditor;
    const isManuscript = !!active && languages.match(MANUSCRIPTS, active.document) > 0;
    setWhen("inManuscript", isManuscript);
    if (isManuscript) this.last = active;
    this.changed.fire();
  }
}
