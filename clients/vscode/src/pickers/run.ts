import type { Parts } from "../parts";
import type { Agent, Mode, RunAgent } from "../protocol";
import { pickModel } from "./model";
import { type Choice, pick } from "./pick";

type Options = Pick<RunAgent, "mode" | "model">;

const MODES: Record<Mode, string> = {
  light: "Quickest and cheapest",
  standard: "More evidence, and a second round of checking",
  deep: "The most evidence, reasoning and checking",
};

export function pickAgent({ server, focus }: Parts): Promise<Agent> {
  const agents = server.run("listAgents", focus.project);
  const choices = agents.then((all) =>
    all.map((value) => ({ label: value.name, description: value.description, value })),
  );
  return pick(choices, { title: "Which agent?" });
}

/** What is left out, the server takes from the settings. */
export async function pickOptions(parts: Parts, agent: string, model?: string): Promise<Options> {
  const { server, focus, statuses } = parts;
  const another = async () =>
    pickOptions(parts, agent, await pickModel(parts, `Run ${agent} with which model?`, agent));
  const choices = server.run("listModels", { ...focus.project, agent }).then((models) => {
    const used = models.find((one) => (model ? one.name === model : one.chosen));
    const name = model ?? used?.name ?? statuses.model ?? "";
    const all: Choice<() => Options | Promise<Options>>[] = [
      { label: "$(play) Run", description: name, detail: used?.profile, value: () => ({ model }) },
      ...(Object.keys(MODES) as Mode[]).map((mode) => ({
        label: `$(blank) Run in ${mode} mode`,
        description: MODES[mode],
        value: () => ({ model, mode }),
      })),
      { label: "$(hubot) Another model for this run…", value: another },
    ];
    return all;
  });
  return (await pick(choices, { title: `Run ${agent}` }))();
}
