import type { Ask } from "../src/protocol";
import { button, byId, element } from "./dom";
import { post } from "./host";

const area = byId("questions");

export function showQuestions(questions: Ask[]): void {
  const hadFocus = document.hasFocus() && area.contains(document.activeElement);
  area.replaceChildren(...questions.map(card));
  if (hadFocus) byId("message").focus();
}

function card({ id, text, detail, choices }: Ask): HTMLElement {
  const answer = (choice: string | null) => () => post({ type: "answer", id, choice });
  const buttons = choices.map((choice, index) => button(choice, index ? "secondary" : "", answer(choice)));
  const shown = element("section", "question", element("p", "", text));
  if (detail)
    shown.append(Object.assign(element("pre", "", ...detail.trimEnd().split("\n").map(line)), { tabIndex: 0 }));
  shown.append(element("div", "buttons", ...buttons, button("Skip", "quiet", answer(null))));
  return shown;
}

function line(text: string): HTMLElement {
  return element("div", text.startsWith("+") ? "added" : text.startsWith("-") ? "removed" : "", text || " ");
}
