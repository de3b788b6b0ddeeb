// Counts for the lists of accounts, conversations and people.
import type { Scope } from "../model.ts";
import type { Archive } from "./database.ts";
import { inScope, type SqlValue } from "./scope-sql.ts";

export interface Traffic {
  messages: number;
  earliest: number | null;
  latest: number | null;
}

export const NO_TRAFFIC: Traffic = { messages: 0, earliest: null, latest: null };

/** The written messages of a scope, by conversation or by sender. */
export function trafficBy(db: Archive, column: "conversation_id" | "sender_id", scope: Scope): Map<string, Traffic> {
  const where = inScope(scope).add("m.kind = 'written'");
  const rows = db.query<Traffic & { id: string }, SqlValue[]>(
    `SELECT +m.${column} AS id, count(*) AS messages, min(m.timestamp) AS earliest, max(m.timestamp) AS latest
     FROM visible_messages m WHERE ${where.sql} GROUP BY 1`,
  );
  return new Map(rows.all(...where.values).map(({ id, ...traffic }) => [id, traffic]));
}
