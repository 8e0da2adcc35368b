import type { FromPage } from "../src/chat/messages";

const host = acquireVsCodeApi<{ draft: string }>();

export const post: (message: FromPage) => void = (message) => host.postMessage(message);

/** A half-written message outlives a reload of the window. */
export const draft = {
  load: () => host.getState()?.draft ?? "",
  save: (text: string) => void host.setState({ draft: text }),
};
