import { type Disposable, EventEmitter } from "vscode";
import type { Focus } from "./editor/focus";
import type { Status } from "./protocol";
import type { Server } from "./server/server";
import { setWhen } from "./when";

/** What the server last said of each file, and which chats are running. */
export class Statuses {
  private readonly byUri = new Map<string, Status>();
  private lastModel: string | null = null;
  private readonly changed = new EventEmitter<void>();
  readonly onDidChange = this.changed.event;
  /** What each running chat has spent, by its id. */
  readonly runs = new Map<string, string>();

  constructor(
    server: Server,
    private readonly focus: Focus,
    subscriptions: Disposable[],
  ) {
    subscriptions.push(
      focus.onDidChange(() => this.announce()),
      server.on("status", (status) => {
        this.byUri.set(status.uri, status);
        this.noteModel(status.model);
      }),
      server.on("event", ({ chatId, event }) => {
        if (event.type === "started") this.runs.set(chatId, "");
        else if (event.type === "usage") this.runs.set(chatId, event.text);
        else if (event.type === "finished") this.runs.delete(chatId);
        else return;
        this.announce();
      }),
      server.onDidStop(() => {
        this.byUri.clear();
        this.runs.clear();
        this.announce();
      }),
    );
  }

  get current(): Status | undefined {
    return this.byUri.get(this.focus.uri ?? "");
  }

  get model(): string | null {
    return this.current ? this.current.model : this.lastModel;
  }

  /** The server sends no status while no manuscript is open. */
  noteModel(name: string | null): void {
    this.lastModel = name;
    this.announce();
  }

  private announce(): void {
    setWhen("running", this.runs.size > 0);
    setWhen("hasModel", !!this.model);
    setWhen("hasVerdict", !!(this.current?.supported || this.current?.flagged));
    this.changed.fire();
  }
}
