import type { ExtensionContext } from "vscode";
import type { Chat } from "./chat/chat";
import type { Focus } from "./editor/focus";
import type { DrawnMarks } from "./editor/marks";
import type { Previews } from "./editor/previews";
import type { Server } from "./server/server";
import type { Statuses } from "./statuses";

/** What commands and views are built from. */
export interface Parts {
  context: ExtensionContext;
  server: Server;
  focus: Focus;
  statuses: Statuses;
  marks: DrawnMarks;
  previews: Previews;
  chat: Chat;
}
