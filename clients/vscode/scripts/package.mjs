// Usage: npm run package [-- FILE.vsix]. The variable PYTHON names the interpreter whose pip builds the server's wheel.
import { execFileSync } from "node:child_process";
import { createVSIX } from "@vscode/vsce";

await import("./build.mjs");

const python = process.env.PYTHON ?? (process.platform === "win32" ? "py" : "python3");
execFileSync(python, ["-m", "pip", "wheel", "--quiet", "--no-deps", "--wheel-dir", "out/server", "../.."], {
  stdio: "inherit",
});
await createVSIX({
  packagePath: process.argv[2] ?? "multilo.vsix",
  dependencies: false,
  allowMissingRepository: true,
  skipLicense: true,
});
