import { Uri, window, workspace } from "vscode";
import { answered, shortTime } from "../messages";
import type { Parts } from "../parts";
import { pick } from "../pickers/pick";

export function chatCommands({ server, focus, chat }: Parts) {
  return {
    focusChat: () => chat.panel.focus(),

    async newChat() {
      chat.clear();
      await chat.panel.focus();
    },

    async openChat() {
      const choices = server
        .run("listChats", focus.project)
        .then((chats) =>
          chats.map((one) => ({ label: one.title, description: shortTime(one.time), value: one.chatId })),
        );
      await chat.open(await pick(choices, { title: "Earlier chats", ifEmpty: "This project has no chats yet." }));
      await chat.panel.focus();
    },

    /** The explorer passes the file that was clicked, and all that are selected. */
    async attach(_clicked?: Uri, selected?: Uri[]) {
      const defaultUri = focus.editor && workspace.getWorkspaceFolder(focus.editor.document.uri)?.uri;
      const options = { canSelectMany: true, openLabel: "Attach", defaultUri };
      chat.attach(selected ?? (await answered(window.showOpenDialog(options))));
      await chat.panel.focus();
    },

    async memory() {
      const facts = server
        .run("listMemory", focus.project)
        .then((all) => all.map((value) => ({ label: value.text, description: value.id, value })));
      const { id, uri, text } = await pick(facts, { title: "Remembered facts", ifEmpty: "Nothing is remembered yet." });
      const actions = [
        { label: "$(edit) Edit", value: async () => void (await window.showTextDocument(Uri.parse(uri))) },
        { label: "$(trash) Forget", value: async () => void (await server.run("forget", { ...focus.project, id })) },
      ];
      await (await pick(actions, { title: text }))();
    },
  };
}
