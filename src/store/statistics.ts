import { type Availability, type Coverage, toIsoOrNull } from "../model.ts";
import type { Archive } from "./database.ts";

export interface ArchiveCounts {
  messages: number;
  written: number;
  conversations: number;
  people: number;
}

export function readCoverage(db: Archive): Coverage {
  const edge = (order: string): string =>
    `(SELECT timestamp FROM visible_messages WHERE kind = 'written' ORDER BY timestamp ${order} LIMIT 1)`;
  const row = db
    .query<Record<keyof Coverage, number | null>, []>(
      `SELECT ${edge("ASC")} AS earliest, ${edge("DESC")} AS latest,
         (SELECT max(last_ingested_at) FROM ingestion_state) AS last_ingest`,
    )
    .get();
  return {
    earliest: toIsoOrNull(row?.earliest),
    latest: toIsoOrNull(row?.latest),
    last_ingest: toIsoOrNull(row?.last_ingest),
  };
}

export function countArchive(db: Archive): ArchiveCounts {
  const counts = db.query<ArchiveCounts, []>(
    `SELECT count(*) AS messages, count(*) FILTER (WHERE kind = 'written') AS written,
       (SELECT count(*) FROM visible_conversations) AS conversations, (SELECT count(*) FROM people) AS people
     FROM visible_messages`,
  );
  return counts.get() ?? { messages: 0, written: 0, conversations: 0, people: 0 };
}

export function countAttachments(db: Archive): Record<Availability | "total", number> {
  const counts = { total: 0, local: 0, remote: 0, metadata_only: 0, unresolved: 0 };
  const rows = db.query<{ availability: Availability; count: number }, []>(
    `SELECT a.availability, count(*) AS count FROM attachments a JOIN visible_messages m ON m.id = a.message_id
     WHERE m.deleted_timestamp IS NULL GROUP BY 1`,
  );
  for (const { availability, count } of rows.all()) {
    counts[availability] = count;
    counts.total += count;
  }
  return counts;
}
