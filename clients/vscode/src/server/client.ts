import { type LogOutputChannel, Uri } from "vscode";
import { LanguageClient, RevealOutputChannelOn, type ShowDocumentResult } from "vscode-languageclient/node";
import { SHOWN_TO_SERVER } from "../editor/manuscripts";
import { openSourceFile } from "../editor/source-files";
import { serverSettings } from "../settings";
import { WORKING_FOLDER } from "./programs";

/** `execute` is given each command that the writer picks from a code action or a lens. */
export function createClient(
  command: string,
  log: LogOutputChannel,
  execute: (command: string, argument: unknown) => unknown,
): LanguageClient {
  return new LanguageClient(
    "multilo-ls",
    "Multilo",
    { command, args: ["serve"], options: { cwd: WORKING_FOLDER } },
    {
      documentSelector: SHOWN_TO_SERVER,
      diagnosticCollectionName: "multilo",
      outputChannel: log,
      revealOutputChannelOn: RevealOutputChannelOn.Never,
      initializationOptions: () => ({ ui: true, settings: serverSettings() }),
      middleware: {
        executeCommand: (name, [argument]) => execute(name, argument),
        window: {
          async showDocument(params, token, next) {
            if (!params.external || !params.uri.startsWith("file:"))
              return (await next(params, token)) as ShowDocumentResult;
            await openSourceFile(Uri.parse(params.uri));
            return { success: true };
          },
        },
        // VS Code outlines Markdown itself, and would show each heading twice.
        provideDocumentSymbols: (document, token, next) =>
          document.languageId === "markdown" ? undefined : next(document, token),
      },
    },
  );
}
