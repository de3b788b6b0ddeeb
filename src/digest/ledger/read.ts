import type { Archive } from "../../store/database.ts";
import { type EventFilter, type EventRow, listEvents } from "../../store/ledger.ts";
import { foldEvents, type Item, type LedgerEvent } from "./item.ts";

export function toEventRow(event: LedgerEvent): EventRow {
  const { id, item_id, kind, source, message_id, conversation_id, at, effective_at, ...body } = event;
  return { id, item_id, kind, source, message_id, conversation_id, at, effective_at, body: JSON.stringify(body) };
}

function toEvent({ body, ...columns }: EventRow): LedgerEvent {
  return Object.assign(JSON.parse(body), columns);
}

/** The state of the items that a filter selects, oldest first. Everything that shows the ledger reads it here. */
export function readItems(db: Archive, filter: EventFilter): Item[] {
  return [...foldEvents(listEvents(db, filter).map(toEvent)).values()];
}
