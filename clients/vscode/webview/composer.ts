import type { Attachment, ToPage } from "../src/chat/messages";
import type { Mode } from "../src/protocol";
import { closeCompletions, completionKey, requestCompletions } from "./completions";
import { button, byId } from "./dom";
import { draft, post } from "./host";

const input = byId<HTMLTextAreaElement>("message");
const stop = byId("stop");

input.value = draft.load();
input.onblur = closeCompletions;
input.oninput = () => {
  draft.save(input.value);
  requestCompletions();
};
input.onkeydown = (event) => {
  if (event.isComposing || event.shiftKey) return;
  if (completionKey(event.key) || ownKey(event.key)) event.preventDefault();
};
byId("send").onclick = send;
byId("attach").onclick = () => post({ type: "command", name: "attach" });
byId("model").onclick = () => post({ type: "command", name: "chooseModel" });
stop.onclick = () => post({ type: "stop" });

export function focusComposer(): void {
  input.focus();
}

/** Gives back a message that could not be sent. */
export function restoreDraft(text: string): void {
  input.value = [text, input.value].filter(Boolean).join("\n");
  draft.save(input.value);
}

export function showState({ running, model, place }: Extract<ToPage, { type: "state" }>): void {
  stop.hidden = !running;
  document.body.classList.toggle("running", running);
  input.placeholder = running ? "Add to the run, or press Escape to stop it" : "Ask, or say what to change";
  Object.assign(byId("model"), { textContent: model?.split("/").at(-1) ?? "Choose a model", title: model ?? "" });
  Object.assign(byId("place"), { textContent: place, title: "Goes along with your message" });
}

export function showAttachments(attachments: Attachment[]): void {
  const chips = attachments.map(({ uri, name }) =>
    Object.assign(
      button(`${name} ×`, "chip", () => post({ type: "detach", uri })),
      { ariaLabel: `Remove ${name}` },
    ),
  );
  byId("attachments").replaceChildren(...chips);
}

function ownKey(key: string): boolean {
  if (key === "Enter") send();
  else if (key === "Escape" && !stop.hidden) stop.click();
  else return false;
  return true;
}

function send(): void {
  const text = input.value.trim();
  if (!text) return;
  post({ type: "send", text, mode: (byId<HTMLSelectElement>("mode").value as Mode) || undefined });
  input.value = "";
  draft.save("");
  input.focus();
}
