import type { Message, Scope } from "../model.ts";
import type { Archive } from "../store/database.ts";
import { latestMessages, messagesById } from "../store/messages.ts";
import { countSelected } from "../store/period-messages.ts";
import { searchIds, type TextQuery } from "../store/search.ts";

export interface Retrieved {
  messages: Message[];
  total: number;
  truncated: boolean;
}

/** With a query, the best matches first. Without one, the newest messages in the order they were sent. */
export function retrieveMessages(db: Archive, query: TextQuery | null, scope: Scope, limit: number): Retrieved {
  if (query) {
    const { ids, total } = searchIds(db, query, scope, { limit, offset: 0, sort: "best" });
    return { messages: messagesById(db, ids), total, truncated: total > ids.length };
  }
  const messages = latestMessages(db, scope, limit);
  const total = messages.length < limit ? messages.length : countSelected(db, scope).messages;
  return { messages, total, truncated: total > messages.length };
}
