/** Which files the server is shown, and which of them are reason enough to start it. */

import { existsSync } from "node:fs";
import { basename, dirname, extname, join } from "node:path";
import { RelativePattern, type TextDocument, workspace } from "vscode";

// By suffix, as most of these have a language id only once another extension is installed.
const SCHOLARLY = ["tex", "ltx", "latex", "rnw", "Rnw", "typ", "qmd", "rmd", "Rmd"];
const PROSE = ["md", "markdown", "mdown", "pandoc", "txt"];
const BIBLIOGRAPHIES = ["bib", "bibtex", "biblatex", "ris", "nbib", "medline", "ciw"];
const UNSAVED = ["markdown", "latex", "typst"];

const HOUSEKEEPING =
  /^(readme|change(s|log)|contributing|licen[cs]e|security|code_of_conduct|requirements|cmakelists)\b/i;
const CITES = /^(bibliography|references):|\[-?@[^\]\n/]+\](?![([:])/m;

export const MANUSCRIPTS = [
  { scheme: "file", pattern: `**/*.{${[...SCHOLARLY, ...PROSE]}}` },
  ...UNSAVED.map((language) => ({ scheme: "untitled", language })),
];
export const SHOWN_TO_SERVER = [
  ...MANUSCRIPTS,
  { scheme: "file", pattern: `**/*.{${BIBLIOGRAPHIES},json,yaml,yml}` },
  { scheme: "file", pattern: "**/.multilo/**" },
];

export async function callsForServer(document: TextDocument): Promise<boolean> {
  const suffix = extname(document.fileName).slice(1);
  if (document.uri.scheme !== "file") return false;
  if (SCHOLARLY.includes(suffix) || BIBLIOGRAPHIES.includes(suffix)) return true;
  if (!PROSE.includes(suffix) || HOUSEKEEPING.test(basename(document.fileName))) return false;
  if (CITES.test(document.getText())) return true;

  const folder = dirname(document.fileName);
  const root = workspace.getWorkspaceFolder(document.uri)?.uri.fsPath ?? folder;
  if ([folder, root].some((one) => existsSync(join(one, ".multilo")))) return true;
  const beside = new RelativePattern(folder, `*.{${BIBLIOGRAPHIES}}`);
  return (await workspace.findFiles(beside, "CITATION.*", 1)).length > 0;
}
