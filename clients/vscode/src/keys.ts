import type { SecretStorage } from "vscode";

const ENTRY = "keys";

/** API keys, by the names of their environment variables. */
export async function storedKeys(secrets: SecretStorage): Promise<Record<string, string>> {
  return JSON.parse((await secrets.get(ENTRY)) ?? "{}");
}

/** Without a key, the name is removed. */
export async function storeKey(secrets: SecretStorage, name: string, key?: string): Promise<void> {
  await secrets.store(ENTRY, JSON.stringify({ ...(await storedKeys(secrets)), [name]: key }));
}
