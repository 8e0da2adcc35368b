import { Selection, TextEditorRevealType, window } from "vscode";
import { fromWire, toWire } from "../editor/ranges";
import type { Parts } from "../parts";
import type { Place } from "../protocol";

export function suggestionCommands({ server, focus, marks }: Parts) {
  function goTo(direction: 1 | -1): void {
    const editor = window.activeTextEditor;
    if (!editor) return;
    const starts = (marks.of(editor.document)?.suggestions ?? []).map(({ range }) => fromWire(range).start);
    starts.sort((one, other) => direction * one.compareTo(other));
    const target = starts.find((start) => direction * start.compareTo(editor.selection.active) > 0) ?? starts[0];
    if (!target) return;
    editor.selection = new Selection(target, target);
    editor.revealRange(editor.selection, TextEditorRevealType.InCenterIfOutsideViewport);
  }

  async function decide(command: "acceptSuggestions" | "rejectSuggestions", place: Place): Promise<void> {
    if (!(await server.run(command, place))) window.setStatusBarMessage("No suggestion was changed.", 4000);
  }

  /** A suggestion can wait in a bibliography or a rules file as well as in a manuscript. */
  function here(): Place {
    const editor = window.activeTextEditor;
    return editor ? { uri: editor.document.uri.toString(), range: toWire(editor.selection) } : focus.place;
  }

  return {
    suggest: () => server.run("suggest", focus.place),
    suggestAll: () => server.run("suggest", { uri: focus.place.uri }),
    acceptSuggestion: () => decide("acceptSuggestions", here()),
    rejectSuggestion: () => decide("rejectSuggestions", here()),
    acceptAll: () => decide("acceptSuggestions", { uri: here().uri }),
    rejectAll: () => decide("rejectSuggestions", { uri: here().uri }),
    nextSuggestion: () => goTo(1),
    previousSuggestion: () => goTo(-1),
  };
}
