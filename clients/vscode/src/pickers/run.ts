import type { Parts } from "../parts";
import type { Agent, Mode, RunAgent } from "../protocol";
import { pickModel, priceFirst } from "./model";
import { type Choice, enter, pick } from "./pick";

type Options = Pick<RunAgent, "mode" | "model" | "instruction">;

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
export async function pickOptions(parts: Parts, agent: string, given: Options): Promise<Options> {
  const { server, focus, statuses } = parts;
  const title = `Run ${agent}`;
  const change = (changed: Options) => pickOptions(parts, agent, { ...given, ...changed });
  const choices = server.run("listModels", { ...focus.project, agent }).then((models) => {
    const used = models.find((one) => (given.model ? one.name === given.model : one.chosen));
    const name = given.model ?? used?.name ?? statuses.model ?? "";
    const all: Choice<() => Options | Promise<Options>>[] = [
      { label: "$(play) Run", description: name, detail: used && priceFirst(used), value: () => given },
      ...(Object.keys(MODES) as Mode[]).map((mode) => ({
        label: `$(blank) Run in ${mode} mode`,
        description: MODES[mode],
        value: () => ({ ...given, mode }),
      })),
      {
        label: "$(edit) Instruction…",
        description: given.instruction,
        value: async () =>
          change({ instruction: await enter("Your instruction", { title, value: given.instruction }) }),
      },
      {
        label: "$(hubot) Another model for this run…",
        value: async () => change({ model: await pickModel(parts, `${title} with which model?`, agent) }),
      },
    ];
    return all;
  });
  return (await pick(choices, { title }))();
}
