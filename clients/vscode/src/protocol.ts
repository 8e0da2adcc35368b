/** The server's commands and custom messages, as docs/protocol.md describes them. Types only, so the webview shares it. */

import type { Range } from "vscode-languageclient";

export type Mode = "light" | "standard" | "deep";

export interface InProject {
  uri?: string;
}
export interface Place {
  uri: string;
  range?: Range;
}
interface RunOptions extends Partial<Place> {
  mode?: Mode;
  model?: string;
  chatId?: string;
}
export interface RunAgent extends RunOptions {
  agent: string;
  instruction?: string;
}

export interface RunResult {
  runId: string;
  chatId: string;
  status: "done" | "stopped" | "failed" | "steered";
  summary: string;
  answer: string;
  usage: string;
  diff: string;
}
export interface Agent {
  name: string;
  description: string;
  scope: string;
  tier: string;
  asks: string;
}
export interface ChatLine {
  kind: "request" | "reply" | "result" | "note" | "summary";
  text: string;
  title: string;
}
export interface Completion {
  text: string;
  replaces: number;
  description: string;
}
export interface Passage {
  key: string;
  origin: string;
  text: string;
}
export type Verdict = "supported" | "weak" | "unrelated" | "contradicted" | "unverified";
export interface Claim extends Required<Place> {
  key: string;
  claim: string;
  verdict: Verdict | null;
  reason: string | null;
  explanation: string;
  checked: boolean;
  evidence: Passage[];
  stronger: Passage | null;
}
export interface Source extends Required<Place> {
  key: string;
  title: string;
  byline: string;
  text: string;
  cited: number;
  file: string | null;
}
export interface Version {
  id: string;
  uri: string;
  name: string;
  time: string;
  label: string;
  runId: string | null;
}
export interface Model {
  name: string;
  tier: string;
  profile: string;
  local: boolean;
  chosen: boolean;
}

/** Each `multilo.NAME` command, from its argument to its result. */
export interface Commands {
  runAgent(argument: RunAgent): RunResult;
  stopRun(argument: { runId?: string; chatId?: string }): number;
  undoRun(argument: InProject & { runId?: string }): { runId: string; complete: boolean; message: string };
  showRun(argument: InProject & { runId?: string }): { uri: string; name: string; diff: string; before: string }[];
  listAgents(argument: InProject): Agent[];
  openChat(argument: InProject & { chatId?: string }): { chatId: string; running: boolean; lines: ChatLine[] };
  sendChat(argument: RunOptions & { chatId: string; text: string; attachments: string[] }): RunResult;
  completeChat(argument: InProject & { text: string }): Completion[];
  listChats(argument: InProject): { chatId: string; title: string; time: string }[];
  listMemory(argument: InProject): { id: string; uri: string; text: string }[];
  forget(argument: InProject & { id: string }): null;
  suggest(argument: Place): number;
  acceptSuggestions(argument: Place & { id?: string }): number;
  rejectSuggestions(argument: Place & { id?: string }): number;
  listClaims(argument: Place): Claim[];
  showCoverage(argument: Place): null;
  markChecked(argument: Place): null;
  openSource(argument: Place): string;
  findSupport(argument: Place): Passage[];
  judgeClaims(argument: Place): string;
  listLibrary(argument: InProject): Source[];
  importReferences(argument: InProject & { items: string[] }): string[];
  fetchSources(argument: Partial<Place>): { key: string; text: string; note: string }[];
  /** The server asks which candidates to add, so the client reads none of them. */
  findSources(argument: Partial<Place> & { query?: string }): unknown[];
  verifyReferences(argument: InProject): (Required<Place> & { key: string; status: string; message: string })[];
  listHistory(argument: InProject): Version[];
  listTrash(argument: InProject): Version[];
  showVersion(argument: InProject & { id: string }): string;
  restore(argument: InProject & { id: string }): string;
  exportLog(argument: InProject & { format: "markdown" | "csv" }): string;
  listModels(argument: InProject & { agent?: string }): Model[];
  chooseModel(argument: InProject & { name: string; agent?: string }): string;
  setKeys(argument: { keys: Record<string, string> }): null;
  installJudge(argument: InProject): boolean;
  count(argument: Place): { characters: number; words: number; tokens: number };
  trustProject(argument: InProject): boolean;
  doctor(argument: InProject): { topic: string; found: string; advice: string }[];
}
export type ArgumentOf<Name extends keyof Commands> = Parameters<Commands[Name]>[0];
export type ResultOf<Name extends keyof Commands> = ReturnType<Commands[Name]>;

/** The request `multilo/ask`, which is answered with a choice or null. */
export interface Ask {
  id: string;
  text: string;
  choices: string[];
  detail: string;
  chatId: string | null;
}

export interface Status {
  uri: string;
  supported: number;
  flagged: number;
  unchecked: number;
  text: string;
  model: string | null;
}
export interface Suggestion {
  id: string;
  range: Range;
  reason: string;
  losses: string[];
  changes: { range: Range; text: string }[];
}
export interface Marks {
  uri: string;
  version: number;
  suggestions: Suggestion[];
  edited: Range[];
  runId: string | null;
}
export interface Meter {
  window: number;
  parts: Record<string, number>;
}
export type RunEvent =
  | { type: "started"; title: string }
  | { type: "said" | "text" | "reasoning"; text: string }
  | { type: "toolUse"; id: string; name: string; title: string; arguments: string }
  | { type: "toolResult"; id: string; text: string; failed: boolean }
  | { type: "notice"; message: string; severity: string }
  | { type: "progress"; title: string; done: number; total: number }
  | { type: "summarized"; summary: string }
  | ({ type: "meter" } & Meter)
  | {
      type: "usage";
      inputTokens: number;
      cachedTokens: number;
      outputTokens: number;
      cost: number | null;
      text: string;
    }
  | ({ type: "finished" } & RunResult);

/** Each `multilo/NAME` notification. */
export interface Notifications {
  status: Status;
  marks: Marks;
  event: { chatId: string; runId: string; event: RunEvent };
}
