import { commands, type Disposable, Uri, workspace } from "vscode";

const SCHEME = "multilo";

/** Read-only texts, such as an earlier version of a file. */
export class Previews {
  private readonly texts = new Map<string, string>();
  private made = 0;

  constructor(subscriptions: Disposable[]) {
    subscriptions.push(
      workspace.registerTextDocumentContentProvider(SCHEME, {
        provideTextDocumentContent: (uri) => this.texts.get(uri.query),
      }),
    );
  }

  /** The name's suffix picks the highlighting. */
  of(name: string, text: string): Uri {
    const query = String(this.made++);
    this.texts.set(query, text);
    return Uri.from({ scheme: SCHEME, path: `/${name}`, query });
  }

  /** Against the file as it is now, which may be deleted. */
  async compare(file: { uri: string; name: string }, before: string, when: string, preview = true): Promise<void> {
    const uri = Uri.parse(file.uri);
    const now = await workspace.openTextDocument(uri).then(
      () => uri,
      () => this.of(file.name, ""),
    );
    const title = `${file.name} (${when} ↔ now)`;
    await commands.executeCommand("vscode.diff", this.of(file.name, before), now, title, { preview });
  }
}
