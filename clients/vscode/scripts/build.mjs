import { cp, rm } from "node:fs/promises";
import { build } from "esbuild";

const shared = { bundle: true, minify: true, keepNames: true, outdir: "out", logLevel: "warning" };

await rm("out", { recursive: true, force: true });
await Promise.all([
  build({ ...shared, entryPoints: ["src/extension.ts"], platform: "node", external: ["vscode"] }),
  build({ ...shared, entryPoints: ["webview/chat.ts", "webview/chat.css"] }),
  cp("../../examples/ponds", "out/example", { recursive: true, filter: (path) => !path.endsWith(".multilo") }),
  cp("../../LICENSE", "out/LICENSE"),
]);
