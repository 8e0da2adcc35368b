import type { Entry } from "../src/chat/messages";
import type { ChatLine, RunResult } from "../src/protocol";
import { button, byId, element, fold } from "./dom";
import { post } from "./host";
import { renderMarkdown } from "./markdown";

const log = byId("transcript");
const steps = new Map<string, HTMLElement>();
let stream: { type: string; text: string; target: HTMLElement; isDrawn: boolean } | undefined;
/** Messages that were typed here, which the run says again when it takes them up. */
let untaken: HTMLElement[] = [];
let isRunning = false;
let follows = true;

// The view stays at the end as text arrives or a question takes room, unless the writer has scrolled up to read.
log.onscroll = () => {
  follows = log.scrollHeight - log.scrollTop - log.clientHeight < 40;
};
new ResizeObserver(follow).observe(log);

export function clearTranscript(): void {
  log.replaceChildren();
  steps.clear();
  stream = undefined;
  untaken = [];
  isRunning = false;
  follows = true;
}

export function addEntry(entry: Entry): void {
  switch (entry.type) {
    case "text":
    case "reasoning":
      streamIn(entry.type, entry.text);
      break;
    case "typed":
      follows = true;
      untaken.push(log.appendChild(element("div", isRunning ? "request waiting" : "request", entry.text)));
      break;
    case "started":
      isRunning = true;
      break;
    case "said":
      takeUp(entry.text);
      break;
    case "toolUse":
      steps.set(entry.id, add(fold("step working", entry.title, element("pre", "", entry.arguments))));
      break;
    case "toolResult":
      steps.get(entry.id)?.append(element("pre", "", entry.text));
      steps.get(entry.id)?.classList.replace("working", entry.failed ? "failed" : "done");
      break;
    case "notice":
      add(element("p", `notice ${entry.severity}`, entry.message));
      break;
    case "summarized":
      addLine({ kind: "summary", text: entry.summary, title: "Earlier messages were summarized" });
      break;
    case "line":
      addLine(entry.line);
      break;
    case "finished":
      finish(entry);
  }
  follow();
}

function follow(): void {
  if (follows) log.scrollTop = log.scrollHeight;
}

/** Above the follow-ups that are still waiting their turn. */
function add(part: HTMLElement): HTMLElement {
  stream = undefined;
  return log.insertBefore(part, log.querySelector(".waiting"));
}

function streamIn(type: "text" | "reasoning", piece: string): void {
  if (stream?.type !== type) {
    const target = element("div", "reply");
    add(type === "text" ? target : fold("step thought", "Thinking", target));
    stream = { type, text: "", target, isDrawn: true };
  }
  const current = stream;
  current.text += piece;
  if (!current.isDrawn) return;
  current.isDrawn = false;
  requestAnimationFrame(() => {
    current.isDrawn = true;
    renderMarkdown(current.target, current.text);
    follow();
  });
}

function takeUp(text: string): void {
  const typed = untaken.find((one) => one.textContent?.includes(text) || one.matches(":not(.waiting)"));
  untaken = untaken.filter((one) => one !== typed);
  stream = undefined;
  if (typed) typed.classList.remove("waiting");
  else if (text) add(element("div", "request", text));
}

function addLine({ kind, text, title }: ChatLine): void {
  const rendered = element("div", "reply");
  if (kind === "reply" || kind === "summary") renderMarkdown(rendered, text);
  if (kind === "request") add(element("div", "request", text));
  else if (kind === "reply") add(rendered);
  else if (kind === "summary") add(fold("summary", title, rendered));
  else add(fold("step done", title || "Result", element("pre", "", text)));
}

function finish({ status, summary, diff, runId }: RunResult): void {
  untaken = [];
  isRunning = false;
  stream = undefined;
  for (const one of log.querySelectorAll(".waiting, .working")) one.classList.remove("waiting", "working");
  if (!summary && !diff) return;
  const outcome = add(element("div", `outcome ${status}`, element("p", "", summary)));
  const act = (label: string, name: "showRun" | "undoRun") =>
    button(label, "secondary", () => post({ type: "command", name, runId }));
  if (diff) outcome.append(element("div", "buttons", act("Show diff", "showRun"), act("Undo run", "undoRun")));
}
