import {
  CancellationTokenSource,
  type InputBoxOptions,
  type QuickPickItem,
  type QuickPickOptions,
  window,
} from "vscode";
import { answered } from "../messages";

export type Choice<Value> = QuickPickItem & { value: Value };

/** Opens at once, and fills when the server has answered. */
export async function pick<Value>(
  choices: Promise<Choice<Value>[]> | Choice<Value>[],
  options: QuickPickOptions & { ifEmpty?: string },
): Promise<Value> {
  const close = new CancellationTokenSource();
  let failure: unknown;
  const items = Promise.resolve(choices)
    .then((found) => (found.length ? found : Promise.reject(new Error(options.ifEmpty))))
    .catch((error) => {
      failure = error;
      close.cancel();
      return [];
    });
  const picked = window.showQuickPick(items, { matchOnDescription: true, ...options }, close.token);
  return (await answered(picked.then((choice) => (failure ? Promise.reject(failure) : choice)))).value;
}

export async function enter(prompt: string, options: InputBoxOptions = {}): Promise<string> {
  const validateInput = (text: string) => (text.trim() ? undefined : "Type something, or press Escape.");
  return (await answered(window.showInputBox({ prompt, validateInput, ignoreFocusOut: true, ...options }))).trim();
}
