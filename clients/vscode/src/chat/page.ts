import { Uri, type Webview } from "vscode";

/** The page can load nothing but its own script and style sheet, so a model's reply can't run code or call out. */
export function page(webview: Webview, folder: Uri): string {
  const nonce = crypto.randomUUID();
  const file = (name: string) => webview.asWebviewUri(Uri.joinPath(folder, name));
  const policy = `default-src 'none'; style-src ${webview.cspSource}; script-src 'nonce-${nonce}'; base-uri 'none'; form-action 'none'`;
  return `<!DOCTYPE html>
<html lang="en">
<head>
  <meta charset="utf-8">
  <meta http-equiv="Content-Security-Policy" content="${policy}">
  <link rel="stylesheet" href="${file("chat.css")}">
  <title>Multilo chat</title>
</head>
<body>
  <main id="transcript" role="log" aria-label="Conversation" tabindex="0"></main>
  <div id="welcome">
    <p>Ask about your manuscript and its sources, or say what to change.</p>
    <p><kbd>/</kbd> runs an agent or a command.<br><kbd>@</kbd> mentions a file, a section or a source.</p>
  </div>
  <div id="questions" aria-live="assertive"></div>
  <div id="composer">
    <ul id="completions" role="listbox" aria-label="Completions" hidden></ul>
    <div id="context"><span id="place"></span><span id="attachments"></span></div>
    <textarea id="message" rows="2" aria-label="Message" aria-autocomplete="list" aria-controls="completions"></textarea>
    <div id="controls">
      <button id="attach" class="quiet" title="Attach files">Attach</button>
      <select id="mode" aria-label="Mode" title="Mode">
        <option value="">Mode</option><option>light</option><option>standard</option><option>deep</option>
      </select>
      <button id="model" class="quiet"></button>
      <button id="stop" class="secondary" title="Stop (Escape)" hidden>Stop</button>
      <button id="send" title="Send (Enter)">Send</button>
    </div>
  </div>
  <details id="meter" hidden>
    <summary><span id="bar" role="img"></span><span id="fullness"></span></summary>
    <ul id="legend"></ul>
  </details>
  <div id="cost"></div>
  <script nonce="${nonce}" src="${file("chat.js")}"></script>
</body>
</html>`;
}
