import type { Losses } from "../model.ts";
import type { Archive } from "./database.ts";

export interface IngestionState {
  backend: string;
  source_path: string;
  extractor_version: string;
  live: boolean;
  checkpoint: string | null;
  /** How many messages this source has given. */
  messages: number;
  losses: Losses;
  last_ingested_at: number;
}

type StateRow = Omit<IngestionState, "live" | "losses"> & { live: number; losses: string };

const COLUMNS = "backend, source_path, extractor_version, live, checkpoint, messages, losses, last_ingested_at";

/** The most recently ingested first. */
export function listIngestionStates(db: Archive): IngestionState[] {
  return db
    .query<StateRow, []>(`SELECT ${COLUMNS} FROM ingestion_state ORDER BY last_ingested_at DESC`)
    .all()
    .map((row) => ({ ...row, live: row.live === 1, losses: JSON.parse(row.losses) }));
}

export function saveIngestionState(db: Archive, state: IngestionState): void {
  db.query(`INSERT OR REPLACE INTO ingestion_state (${COLUMNS}) VALUES (${COLUMNS.replace(/\w+/g, "$$$&")})`).run({
    ...state,
    losses: JSON.stringify(state.losses),
  });
}

export function removeIngestionState(db: Archive, { backend, source_path }: IngestionState): void {
  db.query("DELETE FROM ingestion_state WHERE backend = ? AND source_path = ?").run(backend, source_path);
}
