import { basename } from "node:path";
import { commands, type Disposable, type TextEditor, type Uri, window } from "vscode";
import type { Focus } from "../editor/focus";
import { asText, messageOf, report } from "../messages";
import type { Mode, RunAgent, RunResult } from "../protocol";
import type { Server } from "../server/server";
import type { Statuses } from "../statuses";
import type { Attachment, FromPage } from "./messages";
import type { ChatPanel } from "./panel";
import { Transcripts } from "./transcripts";

/** Every run is shown as a chat, so that the writer can watch it, answer it and follow it up. */
export class Chat {
  private readonly transcripts: Transcripts;
  private opening: Promise<string> | undefined;
  private attachments: Attachment[] = [];

  constructor(
    readonly panel: ChatPanel,
    private readonly server: Server,
    private readonly focus: Focus,
    private readonly statuses: Statuses,
    subscriptions: Disposable[],
  ) {
    this.transcripts = new Transcripts(panel);
    subscriptions.push(
      panel.onMessage((message) => this.receive(message).catch(report)),
      server.on("event", ({ chatId, event }) => {
        this.transcripts.add(chatId, event);
        if (event.type === "finished" && !this.isInSight(chatId)) this.announce(event).catch(report);
      }),
      statuses.onDidChange(() => this.showState()),
      window.onDidChangeTextEditorSelection(() => this.showState()),
    );
  }

  /** An earlier chat, or a new one. */
  async open(earlier?: string, uri = this.focus.uri): Promise<string> {
    const { chatId, lines } = await this.server.run("openChat", { uri, chatId: earlier });
    for (const line of this.transcripts.has(chatId) ? [] : lines) this.transcripts.add(chatId, { type: "line", line });
    this.show(chatId);
    return chatId;
  }

  /** The server hears of a new chat with its first message, which also picks its project. */
  clear(): void {
    this.show(undefined);
  }

  async runAgent(request: RunAgent): Promise<void> {
    const chatId = await this.open(undefined, request.uri);
    this.transcripts.add(chatId, { type: "typed", text: `/${request.agent} ${request.instruction ?? ""}`.trim() });
    await this.panel.reveal();
    await this.server.run("runAgent", { ...request, chatId }).catch((error) => this.showFailure(chatId, error));
  }

  attach(files: Uri[]): void {
    const added = files.map((file) => ({ uri: file.toString(), name: basename(file.fsPath) }));
    this.setAttachments([...this.attachments.filter(({ uri }) => !added.some((one) => one.uri === uri)), ...added]);
  }

  private async receive(message: FromPage): Promise<unknown> {
    switch (message.type) {
      case "ready":
        this.setAttachments(this.attachments);
        return this.show(this.transcripts.shown);
      case "send":
        return this.send(message.text, message.mode);
      case "complete": {
        const completions = await this.server.run("completeChat", { ...this.focus.project, text: message.typed });
        return this.panel.post({ type: "completions", typed: message.typed, completions });
      }
      case "stop":
        return this.transcripts.shown && this.server.run("stopRun", { chatId: this.transcripts.shown });
      case "detach":
        return this.setAttachments(this.attachments.filter(({ uri }) => uri !== message.uri));
      case "command":
        return commands.executeCommand(`multilo.ui.${message.name}`, message.runId && { runId: message.runId });
    }
  }

  private async send(text: string, mode?: Mode): Promise<void> {
    const request = { ...this.focus.selection, text, mode, attachments: this.attachments.map(({ uri }) => uri) };
    const chatId = await this.shownOrNew().catch((error) => {
      this.panel.post({ type: "draft", text });
      throw error;
    });
    this.setAttachments([]);
    this.transcripts.add(chatId, { type: "typed", text });
    try {
      const { status, summary } = await this.server.run("sendChat", { ...request, chatId });
      if (status === "steered" && summary) {
        this.transcripts.add(chatId, { type: "notice", message: summary, severity: "info" });
      }
    } catch (error) {
      this.showFailure(chatId, error);
    }
  }

  private isInSight(chatId: string): boolean {
    return chatId === this.transcripts.shown && this.panel.isVisible;
  }

  /** For a run that a trigger started, or that the writer has turned away from. */
  private async announce({ chatId, status, summary }: RunResult): Promise<void> {
    const tell = status === "failed" ? window.showErrorMessage : window.showInformationMessage;
    if (!(await tell(asText(`A run has ended. ${summary}`), "Show"))) return;
    this.show(chatId);
    await this.panel.reveal();
  }

  private async shownOrNew(): Promise<string> {
    if (this.transcripts.shown) return this.transcripts.shown;
    this.opening ??= this.open().finally(() => {
      this.opening = undefined;
    });
    return this.opening;
  }

  private show(chatId: string | undefined): void {
    this.transcripts.show(chatId);
    this.showState();
  }

  private showFailure(chatId: string, error: unknown): void {
    this.transcripts.add(chatId, { type: "notice", message: messageOf(error), severity: "error" });
  }

  private showState(): void {
    const running = this.statuses.runs.has(this.transcripts.shown ?? "");
    const place = this.focus.editor ? describe(this.focus.editor) : "";
    this.panel.post({ type: "state", running, model: this.statuses.model, place });
  }

  private setAttachments(attachments: Attachment[]): void {
    this.attachments = attachments;
    this.panel.post({ type: "attachments", attachments });
  }
}

function describe({ document, selection }: TextEditor): string {
  const lines = [...new Set([selection.start.line + 1, selection.end.line + 1])].join("–");
  return basename(document.fileName) + (selection.isEmpty ? "" : `:${lines}`);
}
