import { commands, env, extensions, type Uri, ViewColumn } from "vscode";

interface CustomEditor {
  selector?: { filenamePattern?: string }[];
}

/** Beside the manuscript, unless it is a PDF that only the system's viewer can show. */
export async function openSourceFile(uri: Uri): Promise<void> {
  const file = uri.with({ fragment: "" });
  const isForSystem = /\.pdf$/i.test(file.path) && !env.remoteName && !hasPdfViewer();
  if (isForSystem) await env.openExternal(file);
  else await commands.executeCommand("vscode.open", file, ViewColumn.Beside);
}

function hasPdfViewer(): boolean {
  return extensions.all
    .flatMap((extension): CustomEditor[] => extension.packageJSON.contributes?.customEditors ?? [])
    .some(({ selector }) => selector?.some(({ filenamePattern }) => filenamePattern?.endsWith(".pdf")));
}
