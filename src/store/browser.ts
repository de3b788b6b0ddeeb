// What the browser commands ask of the archive.
import type { Attachment } from "../model.ts";
import type { Archive } from "./database.ts";
import { Conditions, type SqlValue } from "./scope-sql.ts";

/** Those of Teams' message ids that the archive holds, deleted messages included. */
export function knownExternalIds(db: Archive, ids: string[], conversationId?: string): Set<string> {
  const where = new Conditions().oneOf("external_id", ids);
  if (conversationId) where.add("conversation_id = ?", conversationId);
  const rows = db.query<{ external_id: string }, SqlValue[]>(
    `SELECT external_id FROM visible_messages WHERE ${where.sql}`,
  );
  return new Set(rows.all(...where.values).map(({ external_id }) => external_id));
}

/** Whether a conversation has a message from `since` on that is older than the one with Teams' id `oldest`. */
export function hasMessageBefore(db: Archive, conversationId: string, since: number, oldest: string): boolean {
  const query = db.query(
    `SELECT 1 FROM visible_messages WHERE conversation_id = ? AND timestamp >= ? AND timestamp < ?
       AND external_id < ? AND kind = 'written' AND deleted_timestamp IS NULL`,
  );
  return query.get(conversationId, since, Number(oldest), oldest) !== null;
}

/** Teams lists no file for a pasted image, so it becomes an attachment only when it is fetched. */
export function addPastedImage(db: Archive, image: Pick<Attachment, "id" | "message_id" | "name" | "type">): void {
  db.query(
    `INSERT OR IGNORE INTO attachments (id, message_id, name, type, mime_type, availability)
     SELECT $id, id, $name, $type, 'image/' || $type, 'metadata_only' FROM messages WHERE id = $message_id`,
  ).run({ ...image });
}
