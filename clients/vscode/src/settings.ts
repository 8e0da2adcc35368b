import { workspace } from "vscode";
import { capabilities, contributes } from "../package.json";

const SECTION = "multilo";
const FOR_WORKSPACES = capabilities.untrustedWorkspaces.restrictedConfigurations;

/**
 * Undefined unless the writer set it. VS Code enforces scopes by a setting's flat name only, which a workspace gets
 * round with `"multilo": {…}`, so they are enforced here too.
 */
function given(id: string): unknown {
  const values = workspace.getConfiguration().inspect(id);
  const fromWorkspace = workspace.isTrusted && FOR_WORKSPACES.includes(id) ? values?.workspaceValue : undefined;
  return fromWorkspace ?? values?.globalValue;
}

/** Defaults are left out, as they would override config.toml. Misspelt names go along, for the server to name. */
export function serverSettings(): Record<string, unknown> {
  const declared = Object.keys(contributes.configuration.properties).map((id) => id.slice(SECTION.length + 1));
  const names = [...declared, ...Object.keys(given(SECTION) ?? {})].filter((name) => name !== "server_path");
  return Object.fromEntries(names.map((name) => [name, given(`${SECTION}.${name}`)]));
}

export function serverPath(): string | undefined {
  const path = given(`${SECTION}.server_path`);
  return path ? String(path) : undefined;
}
