import type { SourceActivity } from "../extractor.ts";
import { type Fields, mri, text, time } from "./fields.ts";

/** A record of the feed store, or the `activity` of a message in `48:notifications`. Confirmed fields. */
export function mapFeedItem(item: Fields, account: string): SourceActivity[] {
  const [type, conversation, message] = [
    text(item.activityType) ?? "unknown",
    text(item.sourceThreadId),
    text(item.sourceMessageId),
  ];
  // The feed and the index of mentions can both list one mention.
  const id = type.startsWith("mention") && message ? `mention ${conversation} ${message}` : text(item.activityId);
  const timestamp = time(item.timestamp) ?? time(item.activityTimestamp);
  if (!id || !timestamp) return [];
  const isRead = typeof item.isRead === "boolean" || typeof item.isRead === "number" ? Boolean(item.isRead) : null;
  return [
    {
      account,
      id,
      type,
      subtype: text(item.activitySubtype),
      conversation,
      message,
      actor: mri(item.sourceUserId),
      timestamp,
      isRead,
    },
  ];
}
