import { Range } from "vscode";
import type { Range as WireRange } from "vscode-languageclient";

export function fromWire({ start, end }: WireRange): Range {
  return new Range(start.line, start.character, end.line, end.character);
}

export function toWire({ start, end }: Range): WireRange {
  return { start: { line: start.line, character: start.character }, end: { line: end.line, character: end.character } };
}
