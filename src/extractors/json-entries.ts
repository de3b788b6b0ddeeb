// The entries of an import: its lines, or the elements of a JSON array however they are laid out over lines.
import { type Line, readLines } from "../platform/lines.ts";

export const MAX_LINE_BYTES = 4_000_000;
/** An array can be all on one line, as PowerShell's `ConvertTo-Json -Compress` writes it. */
const MAX_ARRAY_LINE_BYTES = 64_000_000;
const TOKEN = /\\.|["{}]/g;

/** `[` and then an object, or an object that goes on past its first line. */
function isSpreadOverLines(path: string): boolean {
  for (const { text } of readLines(path, MAX_ARRAY_LINE_BYTES)) {
    if (text?.trim() !== "") return /^\s*(\[\s*(\{|\]?\s*$)|\{\s*$)/.test(text ?? "");
  }
  return false;
}

/** Each outermost object, under the number of the line where it starts. */
function* objectsOf(lines: Iterable<Line>): Generator<Line> {
  let open: (Line & { text: string }) | null = null;
  let depth = 0;
  const finish = (entry: Line & { text: string }): Line =>
    entry.text.length > MAX_LINE_BYTES ? { ...entry, text: null, problem: "line_too_long" } : entry;
  for (const line of lines) {
    if (line.text === null) {
      yield line;
      continue;
    }
    // With one element to a line, a broken one ends where the next begins.
    const isSecondLine = open?.number === line.number - 1;
    if (
      open &&
      isSecondLine &&
      /^\s*\{\s*"/.test(line.text) &&
      /^\{\s*"[^\n]*\n$/.test(open.text) &&
      !/[[:]\s*$/.test(open.text)
    ) {
      yield finish(open);
      [open, depth] = [null, 0];
    }
    let [start, inString] = [0, false];
    for (const { 0: token, index } of line.text.matchAll(TOKEN)) {
      if (token === '"') inString = !inString;
      if (inString) continue;
      if (token === "{" && depth++ === 0) [open, start] = [{ ...line, text: "" }, index];
      if (token !== "}" || !open || --depth > 0) continue;
      yield finish({ ...open, text: open.text + line.text.slice(start, index + 1) });
      open = null;
    }
    if (open && open.text.length <= MAX_LINE_BYTES) open.text += `${line.text.slice(start)}\n`;
  }
  if (open) yield finish(open);
}

export function entriesOf(path: string): Iterable<Line> {
  return isSpreadOverLines(path) ? objectsOf(readLines(path, MAX_ARRAY_LINE_BYTES)) : readLines(path, MAX_LINE_BYTES);
}
