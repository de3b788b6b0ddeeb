import type { Message, Scope } from "../model.ts";
import type { Archive } from "../store/database.ts";
import { latestMessages } from "../store/messages.ts";
import { countSelected } from "../store/period-messages.ts";

export interface Retrieved {
  messages: Message[];
  total: number;
  truncated: boolean;
}

/** The newest messages of a scope, in the order they were sent. */
export function retrieveMessages(db: Archive, scope: Scope, limit: number): Retrieved {
  const messages = latestMessages(db, scope, limit);
  const total = messages.length < limit ? messages.length : countSelected(db, scope).messages;
  return { messages, total, truncated: total > messages.length };
}
