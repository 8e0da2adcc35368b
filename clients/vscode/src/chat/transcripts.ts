import type { Entry } from "./messages";
import type { ChatPanel } from "./panel";

/** What has happened in each chat of this window, one of which is on the page. */
export class Transcripts {
  private readonly byChat = new Map<string, Entry[]>();
  shown: string | undefined;

  constructor(private readonly panel: ChatPanel) {}

  has(chatId: string): boolean {
    return this.byChat.has(chatId);
  }

  add(chatId: string, entry: Entry): void {
    const entries = this.byChat.get(chatId) ?? [];
    this.byChat.set(chatId, entries);
    const last = entries.at(-1);
    if ((entry.type === "text" || entry.type === "reasoning") && last?.type === entry.type) last.text += entry.text;
    else entries.push({ ...entry });
    if (chatId === this.shown) this.panel.post({ type: "entry", entry });
  }

  show(chatId: string | undefined): void {
    this.shown = chatId;
    this.panel.post({ type: "transcript", entries: this.byChat.get(chatId ?? "") ?? [] });
  }
}
