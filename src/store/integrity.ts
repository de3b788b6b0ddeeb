import { Database } from "bun:sqlite";
import { type Archive, schemaVersion } from "./database.ts";

/** Null if SQLite finds the file's structure sound. */
export function findDamage(db: Archive): string | null {
  const verdict = db.query<{ quick_check: string }, []>("PRAGMA quick_check(1)").get()?.quick_check;
  return verdict === "ok" ? null : (verdict ?? "no answer");
}

export function isSoundBackup(path: string): boolean {
  try {
    using db = new Database(path, { readonly: true });
    return schemaVersion(db) > 0 && findDamage(db) === null;
  } catch {
    return false;
  }
}
