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

/** Teams lists no file for a pasted image, so it becomes an attachment only when it is fetched. */
export function addPastedImage(db: Archive, image: Pick<Attachment, "id" | "message_id" | "name" | "type">): void {
  db.query(
    `INSERT OR IGNORE INTO attachments (id, message_id, name, type, mime_type, availability)
     SELECT $id, id, $name, $type, 'image/' || $type, 'metadata_only' FROM messages WHERE id = $message_id`,
  ).run({ ...image });
}
