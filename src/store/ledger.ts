import type { Message, Period } from "../model.ts";
import type { Archive } from "./database.ts";
import { OLDEST_FIRST, selectMessages } from "./messages.ts";
import { Conditions, inScope, type SqlValue } from "./scope-sql.ts";

export interface EventRow {
  id: string;
  item_id: string;
  kind: string;
  source: string;
  message_id: string | null;
  conversation_id: string | null;
  at: number;
  effective_at: number;
  body: string;
}

export interface EventFilter {
  /** Whole items are selected: those with any event in this period. */
  period?: Partial<Period>;
  itemIds?: string[];
  kind?: string;
  source?: string;
  /** Only the events of messages sent before this. */
  before?: number;
}

const END_OF_TIME = Number.MAX_SAFE_INTEGER;

/** Standing events, in the order of the fold. */
export function listEvents(db: Archive, { period, itemIds, kind, source, before }: EventFilter): EventRow[] {
  const where = new Conditions()
    .add("retracted_at IS NULL")
    .add("coalesce(conversation_id, '') NOT IN hidden_conversations")
    .oneOf("item_id", itemIds);
  if (kind) where.add("kind = ?", kind);
  if (source) where.add("source = ?", source);
  if (before !== undefined) where.add("+at < ?", before);
  if (period?.until != null) where.add("effective_at <= ?", period.until);
  if (period?.since != null) {
    const [since, until] = [period.since, period.until ?? END_OF_TIME];
    const touched = `SELECT item_id FROM ledger_events WHERE at BETWEEN ? AND ? AND retracted_at IS NULL UNION
      SELECT item_id FROM ledger_events WHERE effective_at != at AND effective_at BETWEEN ? AND ? AND retracted_at IS NULL`;
    where.add(`item_id IN (${touched})`, since, until, since, until);
  }
  return db
    .query<EventRow, SqlValue[]>(
      `SELECT id, item_id, kind, source, message_id, conversation_id, at, effective_at, body
       FROM ledger_events WHERE ${where.sql} ORDER BY at, message_seq, rowid`,
    )
    .all(...where.values);
}

/** An event that was retracted and follows from the messages again stands again. */
export function appendEvents(db: Archive, events: EventRow[], now: number): void {
  const insert = db.query(
    `INSERT INTO ledger_events (id, item_id, kind, source, message_id, conversation_id, at, message_seq, effective_at, body, recorded_at)
     VALUES ($id, $item_id, $kind, $source, $message_id, $conversation_id, $at,
       (SELECT seq FROM messages WHERE id = $message_id), $effective_at, $body, $now)
     ON CONFLICT DO UPDATE SET retracted_at = NULL WHERE retracted_at IS NOT NULL`,
  );
  for (const event of events) insert.run({ ...event, now });
}

/** Retracts what a source claimed from messages sent in `[from, to)`, except the events in `kept`. */
export function retractOthers(
  db: Archive,
  source: string,
  [from, to]: [number, number | null],
  kept: EventRow[],
  now: number,
): void {
  db.query(
    `UPDATE ledger_events SET retracted_at = ? WHERE source = ? AND at >= ? AND at < ? AND retracted_at IS NULL
       AND id NOT IN (SELECT value FROM json_each(?))`,
  ).run(now, source, from, to ?? END_OF_TIME, JSON.stringify(kept.map(({ id }) => id)));
}

/** The earliest time that a change after `revision` bears on, or null if there is none. */
export function earliestChange(db: Archive, revision: number): number | null {
  const earliest = db.query<{ time: number | null }, [number]>(
    `SELECT min(min(m.timestamp, coalesce((SELECT min(at) FROM ledger_events WHERE message_id = m.id AND retracted_at IS NULL), m.timestamp))) AS time
     FROM messages m INDEXED BY messages_by_revision WHERE m.revision > ?`,
  );
  return earliest.get(revision)?.time ?? null;
}

/** About `size` messages from a time on, never splitting a millisecond. `next` is null after the last page. */
export function pageOfMessages(db: Archive, from: number, size: number): { messages: Message[]; next: number | null } {
  const boundary = db.query<{ timestamp: number }, [number, number]>(
    "SELECT timestamp FROM messages WHERE timestamp > ? ORDER BY timestamp LIMIT 1 OFFSET ?",
  );
  const next = boundary.get(from, size)?.timestamp ?? null;
  const where = inScope({ since: from, until: next === null ? null : next - 1 });
  return { messages: selectMessages(db, where, OLDEST_FIRST), next };
}
