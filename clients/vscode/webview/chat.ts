import type { Entry, ToPage } from "../src/chat/messages";
import { showCompletions } from "./completions";
import { focusComposer, restoreDraft, showAttachments, showState } from "./composer";
import { post } from "./host";
import { showCost, showMeter } from "./meter";
import { showQuestions } from "./questions";
import { addEntry, clearTranscript } from "./transcript";

function show(entry: Entry): void {
  if (entry.type === "meter") showMeter(entry);
  else if (entry.type === "usage") showCost(entry.text);
  else addEntry(entry);
}

function showTranscript(entries: Entry[]): void {
  clearTranscript();
  showMeter();
  showCost();
  entries.forEach(show);
}

window.addEventListener("message", ({ data: message }: MessageEvent<ToPage>) => {
  switch (message.type) {
    case "transcript":
      return showTranscript(message.entries);
    case "entry":
      return show(message.entry);
    case "state":
      return showState(message);
    case "questions":
      return showQuestions(message.questions);
    case "completions":
      return showCompletions(message.typed, message.completions);
    case "attachments":
      return showAttachments(message.attachments);
    case "draft":
      return restoreDraft(message.text);
    case "focus":
      return focusComposer();
  }
});

post({ type: "ready" });
