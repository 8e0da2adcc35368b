import { ThemeColor, ThemeIcon, TreeItemCollapsibleState } from "vscode";
import type { Parts } from "../parts";
import type { Claim, Passage, Verdict } from "../protocol";
import { goTo, group, type Row } from "./tree";

const WARNING = new ThemeIcon("warning", new ThemeColor("problemsWarningIcon.foreground"));
const PASSED = new ThemeColor("testing.iconPassed");
const GROUPS: Record<Verdict | "checked" | "none", [string, ThemeIcon]> = {
  contradicted: ["Contradicted", WARNING],
  unrelated: ["Unrelated", WARNING],
  weak: ["Weak", WARNING],
  unverified: ["Unverified", new ThemeIcon("circle-large-outline")],
  none: ["Not judged", new ThemeIcon("circle-large-outline")],
  checked: ["Checked by you", new ThemeIcon("check", PASSED)],
  supported: ["Supported", new ThemeIcon("pass", PASSED)],
};

export async function claimRows({ server, focus }: Parts): Promise<Row[]> {
  const claims = focus.uri ? await server.run("listClaims", { uri: focus.uri }) : [];
  const rows = claims.map(claimRow);
  return Object.entries(GROUPS).flatMap(([name, [label, iconPath]]) => {
    const members = rows.filter(({ value }) => name === (value.checked ? "checked" : (value.verdict ?? "none")));
    return group(label, members, { iconPath });
  });
}

function claimRow(claim: Claim, index: number): Row<Claim> & { value: Claim } {
  const { explanation, evidence, stronger } = claim;
  const children = [
    ...(explanation ? [{ label: explanation, tooltip: explanation, iconPath: new ThemeIcon("info") }] : []),
    ...evidence.map((passage) => passageRow(passage, "quote")),
    ...(stronger ? [passageRow(stronger, "lightbulb")] : []),
  ];
  return {
    id: `${index} ${claim.key}`,
    label: claim.key,
    description: claim.claim,
    tooltip: [claim.claim, explanation, ...evidence.slice(0, 1).map(quoted)].filter(Boolean).join("\n\n"),
    collapsibleState: children.length ? TreeItemCollapsibleState.Collapsed : undefined,
    contextValue: "multilo.claim",
    command: goTo(claim),
    children,
    value: claim,
  };
}

function passageRow(passage: Passage, icon: string): Row {
  return { label: passage.origin, description: passage.text, tooltip: quoted(passage), iconPath: new ThemeIcon(icon) };
}

function quoted({ text, origin }: Passage): string {
  return `“${text.replace(/\s+/g, " ")}” — ${origin}`;
}
