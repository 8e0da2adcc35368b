import { type ExtensionContext, window } from "vscode";
import { Chat } from "./chat/chat";
import { ChatPanel } from "./chat/panel";
import { Questions } from "./chat/questions";
import { registerCommands } from "./commands/register";
import { Focus } from "./editor/focus";
import { showLenses } from "./editor/lenses";
import { DrawnMarks } from "./editor/marks";
import { Previews } from "./editor/previews";
import { Server } from "./server/server";
import { tend } from "./server/waking";
import { showStatusBar } from "./status-bar";
import { Statuses } from "./statuses";
import { showViews } from "./views/show";

let running: Server | undefined;

export function activate(context: ExtensionContext): void {
  const { subscriptions } = context;
  const panel = new ChatPanel(context.extensionUri);
  const questions = new Questions(panel);
  const server: Server = new Server(context, {
    ask: (question, withdrawn) => questions.ask(question, withdrawn),
    runAgent: (request) => chat.runAgent(request),
  });
  const focus = new Focus(subscriptions);
  const statuses = new Statuses(server, focus, subscriptions);
  const marks = new DrawnMarks(server, subscriptions);
  const chat: Chat = new Chat(panel, server, focus, statuses, subscriptions);
  const parts = { context, server, focus, statuses, marks, chat, previews: new Previews(subscriptions) };

  subscriptions.push(
    server.log,
    server.onDidStop(() => questions.withdrawAll()),
    window.registerWebviewViewProvider("multilo.chat", panel, { webviewOptions: { retainContextWhenHidden: true } }),
    showLenses(marks),
    ...showStatusBar(statuses),
    ...showViews(parts),
    ...registerCommands(parts),
    ...tend(server, context),
  );
  running = server;
}

export async function deactivate(): Promise<void> {
  await running?.stop();
}
