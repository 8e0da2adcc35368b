import { execFile } from "node:child_process";
import { homedir } from "node:os";
import { promisify } from "node:util";

/** Programs start outside the workspace: Windows looks for them in the working folder first, and Python for modules. */
export const WORKING_FOLDER = homedir();

export function start(program: string, args: string[], signal?: AbortSignal) {
  return promisify(execFile)(program, args, { cwd: WORKING_FOLDER, signal, windowsHide: true, maxBuffer: Infinity });
}

export function succeeds(program: string, ...args: string[]): Promise<boolean> {
  return start(program, args).then(
    () => true,
    () => false,
  );
}
