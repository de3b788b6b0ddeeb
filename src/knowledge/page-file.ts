// Reading and replacing files that may hold the user's own text.
import { existsSync, mkdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { TeamsError } from "../errors.ts";
import { writeInOneStep } from "../platform/replace-file.ts";
import { decodeText } from "../text/encoding.ts";

const MAX_BYTES = 50_000_000;

/** Empty if there is no such file. */
export function readPage(path: string): string {
  const size = statSync(path, { throwIfNoEntry: false })?.size;
  if (size === undefined) return "";
  if (size > MAX_BYTES) throw new TeamsError("failed", `${path} is larger than 50 MB.`, "Move it out of the folder.");
  const text = decodeText(readFileSync(path));
  if (text === null) throw new TeamsError("failed", `${path} is neither UTF-8 nor UTF-16.`, "Save it as UTF-8.");
  return text;
}

/** An existing file is replaced in one step, so that a crash cannot cut the user's text short. */
export function writePage(path: string, text: string): void {
  if (!existsSync(path)) {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, text);
    return;
  }
  writeInOneStep(path, text);
}
