import { CancellationError, window } from "vscode";

/** A notification turns `[words](command:…)` into a link that runs the command. */
export function asText(message: string): string {
  return message.replaceAll("](", "] (");
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

export function report(error: unknown): undefined {
  if (!(error instanceof CancellationError)) void window.showErrorMessage(asText(messageOf(error)));
}

/** Ends a command quietly when the writer has left its picker or box without an answer. */
export async function answered<Answer>(question: Thenable<Answer | undefined>): Promise<Answer> {
  const answer = await question;
  if (answer === undefined) throw new CancellationError();
  return answer;
}

export function shortTime(time: string): string {
  return new Date(time).toLocaleString(undefined, {
    month: "short",
    day: "numeric",
    hour: "numeric",
    minute: "2-digit",
  });
}
