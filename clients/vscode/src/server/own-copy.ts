import { createHash } from "node:crypto";
import { readdir, readFile, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { CancellationError, type ExtensionContext, type LogOutputChannel, ProgressLocation, window } from "vscode";
import { start, succeeds } from "./programs";

const IS_WINDOWS = process.platform === "win32";
const PYTHONS = [IS_WINDOWS ? "py" : "python3", "python", "python3.13", "python3.12", "python3.11"];

/** The server that the .vsix carries as a wheel, in a Python environment of the extension's own. */
export class OwnCopy {
  private readonly folder: string;
  private readonly receipt: string;
  private installing: Promise<void> | undefined;

  constructor(
    private readonly context: ExtensionContext,
    private readonly log: LogOutputChannel,
  ) {
    this.folder = join(context.globalStorageUri.fsPath, "server");
    this.receipt = join(this.folder, "installed-wheel");
  }

  get program(): string {
    return this.script("multilo-ls");
  }

  /** False after an update of the extension, and after an update of Python has broken the environment. */
  async isCurrent(): Promise<boolean> {
    await this.installing;
    const installed = await readFile(this.receipt, "utf8").catch(() => undefined);
    return !!installed && installed === (await this.wheel()).digest && succeeds(this.program, "--version");
  }

  install(): Promise<void> {
    const options = { location: ProgressLocation.Notification, title: "Installing multilo-ls", cancellable: true };
    this.installing ??= Promise.resolve(
      window.withProgress(options, (_, token) => {
        const stop = new AbortController();
        token.onCancellationRequested(() => stop.abort());
        return this.build(stop.signal);
      }),
    ).finally(() => {
      this.installing = undefined;
    });
    return this.installing;
  }

  private async build(signal: AbortSignal): Promise<void> {
    const wheel = await this.wheel();
    const steps = await this.steps(wheel.path);
    await rm(this.folder, { recursive: true, force: true });
    for (const [program, ...args] of steps) {
      this.log.info([program, ...args].join(" "));
      const step = start(program, args, signal);
      for (const output of [step.child.stdout, step.child.stderr]) {
        output?.on("data", (text: string) => this.log.info(text.trimEnd()));
      }
      await step.catch(() => {
        if (signal.aborted) throw new CancellationError();
        this.log.show(true);
        throw new Error("multilo-ls could not be installed. The last lines of the Multilo output say why.");
      });
    }
    await writeFile(this.receipt, wheel.digest);
  }

  private async steps(wheel: string): Promise<[string, ...string[]][]> {
    const own = this.script("python");
    if (await succeeds("uv", "--version")) {
      return [
        ["uv", "venv", "--no-project", "--python", ">=3.11", this.folder],
        ["uv", "pip", "install", "--compile-bytecode", "--python", own, wheel],
      ];
    }
    for (const python of PYTHONS) {
      if (await succeeds(python, "-c", "import sys, ensurepip; sys.exit(sys.version_info < (3, 11))")) {
        return [
          [python, "-m", "venv", this.folder],
          [own, "-m", "pip", "install", "--disable-pip-version-check", wheel],
        ];
      }
    }
    throw new Error("multilo-ls needs uv, or Python 3.11 or later with venv. Install one, and restart VS Code.");
  }

  private async wheel(): Promise<{ path: string; digest: string }> {
    const folder = this.context.asAbsolutePath("out/server");
    const [name = ""] = await readdir(folder);
    const path = join(folder, name);
    const bytes = await readFile(path);
    return { path, digest: createHash("sha256").update(bytes).digest("hex") };
  }

  private script(name: string): string {
    return IS_WINDOWS ? join(this.folder, "Scripts", `${name}.exe`) : join(this.folder, "bin", name);
  }
}
