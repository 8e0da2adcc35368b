import type { Completion } from "../src/protocol";
import { byId, element } from "./dom";
import { post } from "./host";

const input = byId<HTMLTextAreaElement>("message");
const list = byId("completions");
let offered: Completion[] = [];
let offeredFor = "";
let selected = 0;

const beforeCursor = () => input.value.slice(0, input.selectionStart);

export function requestCompletions(): void {
  const typed = beforeCursor();
  if (/^\/\S*$|@[^\n]*$/.test(typed)) post({ type: "complete", typed });
  else offer([]);
}

/** An answer to earlier typing is dropped. */
export function showCompletions(typed: string, completions: Completion[]): void {
  if (typed === beforeCursor()) offer(completions);
}

export function closeCompletions(): void {
  offer([]);
}

/** Whether the list took the key. */
export function completionKey(key: string): boolean {
  if (!offered.length) return false;
  if (key === "ArrowDown" || key === "ArrowUp") select(selected + (key === "ArrowDown" ? 1 : offered.length - 1));
  else if (key === "Enter" || key === "Tab") accept(selected);
  else if (key === "Escape") offer([]);
  else return false;
  return true;
}

function offer(completions: Completion[]): void {
  offered = completions;
  offeredFor = beforeCursor();
  list.hidden = !offered.length;
  list.replaceChildren(...offered.map(option));
  select(0);
}

function option({ text, description }: Completion, index: number): HTMLElement {
  const item = element("li", "", text, element("span", "muted", description));
  item.onmousedown = (event) => {
    event.preventDefault();
    accept(index);
  };
  return Object.assign(item, { id: `completion-${index}`, role: "option", title: description });
}

function select(index: number): void {
  selected = index % (offered.length || 1);
  for (const [at, item] of [...list.children].entries()) item.ariaSelected = String(at === selected);
  list.children[selected]?.scrollIntoView({ block: "nearest" });
  input.setAttribute("aria-activedescendant", list.children[selected]?.id ?? "");
}

function accept(index: number): void {
  const completion = offered[index];
  if (!completion) return;
  // The server counts characters, and JavaScript UTF-16 units. The writer may also have typed on since it answered.
  const start = [...offeredFor].slice(0, -completion.replaces).join("").length;
  input.setRangeText(completion.text, start, Math.max(start, input.selectionStart), "end");
  offer([]);
  input.dispatchEvent(new Event("input"));
}
