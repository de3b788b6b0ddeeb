import type { SourceActivity } from "../extractor.ts";
import { type Fields, text, time } from "./fields.ts";

/** A record of the feed store, or the `activity` of a message in `48:notifications`. Confirmed fields. */
export function mapFeedItem(item: Fields, account: string): SourceActivity[] {
  const id = text(item.activityId);
  const timestamp = time(item.timestamp) ?? time(item.activityTimestamp);
  if (!id || !timestamp) return [];
  const isRead = typeof item.isRead === "boolean" || typeof item.isRead === "number" ? Boolean(item.isRead) : null;
  return [
    {
      account,
      id,
      type: text(item.activityType) ?? "unknown",
      subtype: text(item.activitySubtype),
      conversation: text(item.sourceThreadId),
      message: text(item.sourceMessageId),
      actor: text(item.sourceUserId),
      timestamp,
      isRead,
    },
  ];
}
