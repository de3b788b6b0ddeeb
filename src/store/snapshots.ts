import type { Archive } from "./database.ts";

export interface SnapshotRow {
  id: string;
  scope_type: string;
  scope_id: string;
  window_start: number | null;
  window_end: number;
  generated_at: number;
  summary: string;
  structured_json: string;
  source_message_ids: string;
  previous_snapshot_id: string | null;
}

export function latestSnapshot(db: Archive, scopeType: string, scopeId: string): SnapshotRow | null {
  return db
    .query<SnapshotRow, [string, string]>(
      "SELECT * FROM digest_snapshots WHERE scope_type = ? AND scope_id = ? ORDER BY rowid DESC LIMIT 1",
    )
    .get(scopeType, scopeId);
}

export function saveSnapshot(db: Archive, snapshot: SnapshotRow): void {
  db.query(
    `INSERT OR IGNORE INTO digest_snapshots VALUES ($id, $scope_type, $scope_id, $window_start, $window_end,
       $generated_at, $summary, $structured_json, $source_message_ids, $previous_snapshot_id, 0, 0)`,
  ).run({ ...snapshot });
}
