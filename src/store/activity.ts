import type { Archive } from "./database.ts";

export interface ActivityRow {
  id: string;
  account_id: string;
  type: string;
  subtype: string | null;
  conversation_id: string | null;
  message_id: string | null;
  actor_id: string | null;
  timestamp: number;
  is_read: boolean | null;
}

/** An entry can come twice, and classic Teams' feed store gives its type only as a number, so a name is kept. */
export function saveActivity(db: Archive, row: ActivityRow): void {
  db.query(
    `INSERT INTO activity VALUES ($id, $account_id, $type, $subtype, $conversation_id, $message_id, $actor_id, $timestamp, $is_read)
     ON CONFLICT DO UPDATE SET is_read = coalesce(excluded.is_read, is_read), actor_id = coalesce(excluded.actor_id, actor_id),
       type = iif(excluded.type GLOB '[0-9]*', type, excluded.type),
       subtype = iif(excluded.type GLOB '[0-9]*', subtype, coalesce(excluded.subtype, subtype))`,
  ).run({ ...row });
}
