import { commands, EventEmitter, Uri, type WebviewView, type WebviewViewProvider } from "vscode";
import type { FromPage, ToPage } from "./messages";
import { page } from "./page";

/** The chat's webview. What is posted before its page is `ready` is dropped, so senders then post their state anew. */
export class ChatPanel implements WebviewViewProvider {
  private view: WebviewView | undefined;
  private isReady = false;
  private owesFocus = false;
  private readonly received = new EventEmitter<FromPage>();
  readonly onMessage = this.received.event;

  constructor(private readonly extension: Uri) {}

  resolveWebviewView(view: WebviewView): void {
    const folder = Uri.joinPath(this.extension, "out");
    this.view = view;
    view.webview.options = { enableScripts: true, enableForms: false, localResourceRoots: [folder] };
    view.webview.onDidReceiveMessage((message: FromPage) => {
      this.isReady = true;
      this.received.fire(message);
      if (this.owesFocus) this.focusMessage();
    });
    view.onDidDispose(() => {
      this.view = undefined;
      this.isReady = false;
    });
    view.webview.html = page(view.webview, folder);
  }

  get isVisible(): boolean {
    return !!this.view?.visible;
  }

  post(message: ToPage): void {
    if (this.isReady) void this.view?.webview.postMessage(message);
  }

  /** The writer goes on typing where they were. */
  async reveal(): Promise<void> {
    if (!this.isVisible) await commands.executeCommand("multilo.chat.focus", { preserveFocus: true });
  }

  async focus(): Promise<void> {
    await commands.executeCommand("multilo.chat.focus");
    this.focusMessage();
  }

  private focusMessage(): void {
    this.owesFocus = !this.isReady;
    this.post({ type: "focus" });
  }
}
