import { type CancellationToken, type Disposable, EventEmitter, type ExtensionContext, window } from "vscode";
import type { LanguageClient } from "vscode-languageclient/node";
import { storedKeys } from "../keys";
import { report } from "../messages";
import type { ArgumentOf, Ask, Commands, Notifications, ResultOf, RunAgent } from "../protocol";
import { serverSettings } from "../settings";
import { setWhen } from "../when";
import { findServer } from "./find";
import { OwnCopy } from "./own-copy";

const STOP_MILLISECONDS = 10_000;
const ONLY_READS = /^multilo\.(list|show|complete|open)/;

export interface Handlers {
  ask(question: Ask, withdrawn: CancellationToken): Promise<string | null>;
  /** For a code action that runs an agent. */
  runAgent(request: RunAgent): Promise<void>;
}

/** One server for the window, however many folders it has. It starts when it is first needed. */
export class Server {
  readonly log = window.createOutputChannel("Multilo", { log: true });
  readonly ownCopy: OwnCopy;
  private client: LanguageClient | undefined;
  private starting: Promise<LanguageClient> | undefined;
  private readonly notified = new EventEmitter<{ name: keyof Notifications; params: unknown }>();
  private readonly stopped = new EventEmitter<void>();
  private readonly started = new EventEmitter<void>();
  private readonly acted = new EventEmitter<void>();
  /** After a command that may have changed the project. */
  readonly onDidAct = this.acted.event;
  readonly onDidStop = this.stopped.event;
  readonly onDidStart = this.started.event;

  constructor(
    private readonly context: ExtensionContext,
    private readonly handlers: Handlers,
  ) {
    this.ownCopy = new OwnCopy(context, this.log);
  }

  get isRunning(): boolean {
    return !!this.client?.isRunning();
  }

  on<Name extends keyof Notifications>(name: Name, listener: (params: Notifications[Name]) => void): Disposable {
    return this.notified.event((sent) => sent.name === name && listener(sent.params as Notifications[Name]));
  }

  async run<Name extends keyof Commands>(name: Name, argument: ArgumentOf<Name>): Promise<ResultOf<Name>> {
    return this.execute(await this.start(), `multilo.${name}`, argument);
  }

  async start(): Promise<LanguageClient> {
    if (this.starting) return this.starting;
    // Each caller looks for itself, so that an offer to install, which has slipped off the screen, is made again.
    const program = await findServer(this.ownCopy);
    this.starting ??= this.launch(program).catch((error) => {
      this.starting = undefined;
      throw error;
    });
    return this.starting;
  }

  async stop(): Promise<void> {
    const client = this.client;
    this.client = this.starting = undefined;
    await client?.dispose(STOP_MILLISECONDS).catch((error) => this.log.warn(String(error)));
  }

  async restart(): Promise<void> {
    await this.stop();
    await this.start();
  }

  async sendSettings(): Promise<void> {
    const settings = { multilo: serverSettings() };
    await this.client?.sendNotification("workspace/didChangeConfiguration", { settings });
  }

  async sendKeys(): Promise<void> {
    const keys = await storedKeys(this.context.secrets);
    if (this.client) await this.execute(this.client, "multilo.setKeys", { keys });
  }

  private async launch(program: string): Promise<LanguageClient> {
    this.log.info(`Starting ${program}`);
    const { createClient } = await import("./client");
    const client: LanguageClient = createClient(program, this.log, (command, argument) =>
      (command === "multilo.runAgent"
        ? this.handlers.runAgent(argument as RunAgent)
        : this.execute(client, command, argument)
      ).catch(report),
    );
    this.client = client;
    client.onRequest("multilo/ask", this.handlers.ask);
    for (const name of ["status", "marks", "event"] as const) {
      client.onNotification(`multilo/${name}`, (params) => this.notified.fire({ name, params }));
    }
    let hasKeys = Promise.resolve();
    // The language client starts a server again when it dies, and the new one has no keys either.
    client.onDidChangeState(() => {
      setWhen("started", this.isRunning);
      if (this.isRunning) hasKeys = this.sendKeys().catch(report);
      (this.isRunning ? this.started : this.stopped).fire();
    });
    await client.start();
    await hasKeys;
    return client;
  }

  private async execute<Result>(client: LanguageClient, command: string, argument: unknown): Promise<Result> {
    try {
      return await client.sendRequest("workspace/executeCommand", { command, arguments: [argument] });
    } catch (error) {
      throw client.isRunning() ? error : new Error("The server stopped before it had finished.");
    } finally {
      if (!ONLY_READS.test(command)) this.acted.fire();
    }
  }
}
