import type { Database } from "bun:sqlite";
import { mkdirSync, renameSync, rmSync } from "node:fs";
import { dirname } from "node:path";

/** A consistent copy, even while another process writes. It gets its name only once it is whole. */
export function backUp(db: Database, target: string): void {
  const partial = `${target}.${process.pid}.partial`;
  mkdirSync(dirname(target), { recursive: true });
  try {
    db.run("VACUUM INTO ?", [partial]);
    renameSync(partial, target);
  } finally {
    rmSync(partial, { force: true });
  }
}
