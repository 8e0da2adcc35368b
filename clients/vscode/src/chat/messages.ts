/** What the extension and the chat's page say to each other. */

import type { Ask, ChatLine, Completion, Mode, RunEvent } from "../protocol";

/** A transcript is drawn from these, in order. `typed` is a message that no run has taken up yet. */
export type Entry = RunEvent | { type: "typed"; text: string } | { type: "line"; line: ChatLine };

export interface Attachment {
  uri: string;
  name: string;
}

export type ToPage =
  | { type: "transcript"; entries: Entry[] }
  | { type: "entry"; entry: Entry }
  | { type: "state"; running: boolean; model: string | null; place: string }
  | { type: "questions"; questions: Ask[] }
  | { type: "completions"; typed: string; completions: Completion[] }
  | { type: "attachments"; attachments: Attachment[] }
  | { type: "draft"; text: string }
  | { type: "focus" };

export type FromPage =
  | { type: "ready" }
  | { type: "send"; text: string; mode?: Mode }
  | { type: "complete"; typed: string }
  | { type: "answer"; id: string; choice: string | null }
  | { type: "detach"; uri: string }
  | { type: "stop" }
  | { type: "command"; name: "attach" | "chooseModel" | "showRun" | "undoRun"; runId?: string };
