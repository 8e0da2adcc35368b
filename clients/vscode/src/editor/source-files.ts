import { commands, env, extensions, type Uri, ViewColumn, window } from "vscode";

interface CustomEditor {
  selector?: { filenamePattern?: string }[];
}

/** Beside the manuscript, unless it is a PDF that only the system's viewer can show. */
export async function openSourceFile(uri: Uri): Promise<void> {
  const file = uri.with({ fragment: "" });
  if (!/\.pdf$/i.test(file.path) || hasPdfViewer())
    await commands.executeCommand("vscode.open", file, ViewColumn.Beside);
  else if (env.remoteName)
    void window.showInformationMessage("To read a PDF in a remote window, install a PDF viewer extension.");
  else await env.openExternal(file);
}

function hasPdfViewer(): boolean {
  return extensions.all
    .flatMap((extension): CustomEditor[] => extension.packageJSON.contributes?.customEditors ?? [])
    .some(({ selector }) => selector?.some(({ filenamePattern }) => filenamePattern?.endsWith(".pdf")));
}
