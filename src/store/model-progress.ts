// Which messages a model has read, and which still wait for one.
import type { Archive } from "./database.ts";
import { Conditions } from "./scope-sql.ts";

/** Looks at hidden conversations too. */
export function anyMessageIn(db: Archive, messageIds: string[], conversationIds: string[]): boolean {
  const where = new Conditions().oneOf("id", messageIds).oneOf("+conversation_id", conversationIds);
  return db.query(`SELECT 1 FROM messages WHERE ${where.sql} LIMIT 1`).get(...where.values) !== null;
}
