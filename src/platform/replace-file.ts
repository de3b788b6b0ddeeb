import { existsSync, mkdirSync, realpathSync, renameSync, statSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";

/** A reader sees the old content or the new, never half. A link stays a link, and the file keeps its permissions. */
export function replaceFile(path: string, content: string): void {
  const exists = existsSync(path);
  const target = exists ? realpathSync(path) : path;
  const partial = `${target}.${process.pid}.partial`;
  mkdirSync(dirname(target), { recursive: true, mode: 0o700 });
  writeFileSync(partial, content, { mode: exists ? statSync(target).mode : 0o600 });
  renameSync(partial, target);
}
