import type { Archive } from "./database.ts";

export interface ExportRecord {
  path: string;
  kind: string;
  written_at: number;
}

export function recordExport(db: Archive, path: string, kind: string, now: number): void {
  db.query("INSERT OR REPLACE INTO exports VALUES (?, ?, ?)").run(path, kind, now);
}

export function listExports(db: Archive): ExportRecord[] {
  return db.query<ExportRecord, []>("SELECT path, kind, written_at FROM exports ORDER BY path").all();
}

export function removeExport(db: Archive, path: string): void {
  db.query("DELETE FROM exports WHERE path = ?").run(path);
}
