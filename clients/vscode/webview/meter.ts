import type { Meter } from "../src/protocol";
import { byId, element } from "./dom";

const FREE = "room left";

/** How the model's window is filled, as a stacked bar that unfolds into its figures. */
export function showMeter(meter?: Meter): void {
  byId("meter").hidden = !meter;
  if (!meter) return;
  const parts = Object.entries(meter.parts).map(([name, tokens], index) => ({
    tokens,
    text: `${name}: ${tokens.toLocaleString()} tokens`,
    colour: name === FREE ? "part free" : `part part-${index}`,
  }));
  const segments = parts.map(({ tokens, text, colour }) => {
    const segment = Object.assign(element("span", colour), { title: text, hidden: !tokens });
    segment.style.flexGrow = String(tokens);
    return segment;
  });
  const share = Math.round(100 * (1 - (meter.parts[FREE] ?? 0) / meter.window));
  byId("bar").replaceChildren(...segments);
  byId("bar").ariaLabel = "Context";
  byId("fullness").textContent = `${share}% of ${Math.floor(meter.window / 1000).toLocaleString()}k`;
  byId("legend").replaceChildren(...parts.map(({ text, colour }) => element("li", "", element("span", colour), text)));
}

export function showCost(text = ""): void {
  byId("cost").textContent = text;
}
