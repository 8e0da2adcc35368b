import { CodeLens, type Disposable, languages } from "vscode";
import type { Marks, Suggestion } from "../protocol";
import { SHOWN_TO_SERVER } from "./manuscripts";
import type { DrawnMarks } from "./marks";
import { fromWire } from "./ranges";

/** The buttons above a suggestion, and above the first edit of the last run. */
export function showLenses(drawn: DrawnMarks): Disposable {
  return languages.registerCodeLensProvider(SHOWN_TO_SERVER, {
    onDidChangeCodeLenses: drawn.onDidChange,
    provideCodeLenses(document) {
      const marks = drawn.of(document);
      return marks ? [...ofRun(marks), ...marks.suggestions.flatMap((one) => ofSuggestion(marks.uri, one))] : [];
    },
  });
}

function ofRun({ uri, runId, edited: [first] }: Marks): CodeLens[] {
  if (!first) return [];
  const lens = (title: string, command: string) =>
    new CodeLens(fromWire(first), { title, command, arguments: [{ uri, runId }] });
  return [lens("Show diff", "multilo.ui.showRun"), lens("Undo run", "multilo.ui.undoRun")];
}

function ofSuggestion(uri: string, { id, range, reason, losses, changes }: Suggestion): CodeLens[] {
  const lens = (title: string, command: string) =>
    new CodeLens(fromWire(range), { title, command, tooltip: reason, arguments: [{ uri, id }] });
  const decisions = changes.length
    ? [lens("Accept", "multilo.acceptSuggestions"), lens("Reject", "multilo.rejectSuggestions")]
    : [lens("Dismiss", "multilo.rejectSuggestions")];
  const remarks = [...losses.map((loss) => `$(warning) ${loss}`), reason].filter(Boolean);
  return [...decisions, ...remarks.map((remark) => lens(remark, ""))];
}
