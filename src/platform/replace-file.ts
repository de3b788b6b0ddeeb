import { existsSync, mkdirSync, realpathSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";

/** A reader sees the old content or the new, never half, and a failure leaves nothing behind. A link is replaced. */
export function writeInOneStep(path: string, content: string, mode?: number): void {
  const partial = `${path}.${process.pid}.partial`;
  try {
    writeFileSync(partial, content, { mode });
    renameSync(partial, path);
  } catch (error) {
    rmSync(partial, { force: true });
    throw error;
  }
}

/** In one step too, but a link stays a link, the file keeps its permissions, and a new one is private. */
export function replaceFile(path: string, content: string): void {
  const exists = existsSync(path);
  const target = exists ? realpathSync(path) : path;
  mkdirSync(dirname(target), { recursive: true, mode: 0o700 });
  writeInOneStep(target, content, exists ? statSync(target).mode : 0o600);
}
