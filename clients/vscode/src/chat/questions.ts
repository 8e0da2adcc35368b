import { type CancellationToken, window } from "vscode";
import { asText } from "../messages";
import type { Ask } from "../protocol";
import type { ChatPanel } from "./panel";

/** The server's questions. None takes the keyboard, so typing can't answer one by accident. */
export class Questions {
  private readonly waiting = new Map<string, { question: Ask; resolve(choice: string | null): void }>();

  constructor(private readonly panel: ChatPanel) {
    panel.onMessage((message) => {
      if (message.type === "ready") this.show();
      if (message.type === "answer") this.settle(message.id, message.choice);
    });
  }

  /** A notification has no room for a diff or for code, so a question with a detail goes to the chat too. */
  async ask(ask: Ask, withdrawn: CancellationToken): Promise<string | null> {
    if (!ask.chatId && !ask.detail) {
      return (await window.showInformationMessage(asText(ask.text), ...ask.choices)) ?? null;
    }
    const { id } = ask;
    return new Promise((resolve) => {
      this.waiting.set(id, { question: ask, resolve });
      withdrawn.onCancellationRequested(() => this.settle(id, null));
      this.show();
      void this.panel.reveal();
    });
  }

  withdrawAll(): void {
    for (const id of this.waiting.keys()) this.settle(id, null);
  }

  private settle(id: string, choice: string | null): void {
    this.waiting.get(id)?.resolve(choice);
    this.waiting.delete(id);
    this.show();
  }

  private show(): void {
    this.panel.post({ type: "questions", questions: [...this.waiting.values()].map(({ question }) => question) });
  }
}
