import { QuickPickItemKind } from "vscode";
import { storeKey } from "../keys";
import type { Parts } from "../parts";
import type { Model } from "../protocol";
import { type Choice, enter, pick } from "./pick";

const PROVIDERS = ["Anthropic", "OpenAI", "Gemini", "Mistral", "OpenRouter", "DeepSeek", "Groq"];

type Naming = () => Promise<string> | string;

export async function pickModel(parts: Parts, title: string, agent?: string): Promise<string> {
  const afterKey = async () => {
    await enterKey(parts);
    return pickModel(parts, title, agent);
  };
  const others: Choice<Naming>[] = [
    separator(""),
    { label: "$(sparkle) auto", description: "One of your models, by what each agent needs", value: () => "auto" },
    { label: "$(key) Add an API key…", description: "Lists that provider's models here", value: afterKey },
    { label: "$(edit) Type a name…", value: () => enter("The model as litellm names it, such as ollama_chat/qwen3") },
  ];
  const models = parts.server.run("listModels", { ...parts.focus.project, agent });
  const choices = models.then((found) => [...found.flatMap(withTier), ...others]);
  return (
    await pick(choices, { title, placeHolder: "Your models, those of local servers, and those you have a key for" })
  )();
}

export async function enterKey({ context, server }: Parts): Promise<void> {
  const known = PROVIDERS.map((label) => ({ label, name: `${label.toUpperCase()}_API_KEY` }));
  const choices: Choice<Naming>[] = [
    ...known.map(({ label, name }) => ({ label, description: name, value: () => name })),
    { label: "Another…", value: () => enter("The name of the key's environment variable, such as XAI_API_KEY") },
  ];
  const name = await (await pick(choices, { title: "Whose API key?" }))();
  const key = await enter("It is kept in VS Code's secret storage.", { title: name, password: true });
  await storeKey(context.secrets, name, key);
  await server.sendKeys();
}

/** The server sorts them by tier. */
function withTier(model: Model, index: number, all: Model[]): Choice<Naming>[] {
  const choice = {
    label: `$(${model.local ? "device-desktop" : "cloud"}) ${model.name}`,
    description: model.chosen ? "$(check) in use" : undefined,
    detail: priceFirst(model),
    value: () => model.name,
  };
  return all[index - 1]?.tier === model.tier ? [choice] : [separator(model.tier), choice];
}

/** A picker cuts a long line short, and the price is what must not go. */
export function priceFirst({ profile }: Model): string {
  const facts = profile.split(" · ");
  return [facts.pop(), ...facts].join(" · ");
}

function separator(label: string): Choice<Naming> {
  return { label, kind: QuickPickItemKind.Separator, value: () => label };
}
