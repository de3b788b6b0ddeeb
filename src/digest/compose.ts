// A digest is a view of the ledger for one scope and period.
import { deriveId } from "../ids.ts";
import { type Scope, toIso } from "../model.ts";
import type { Archive } from "../store/database.ts";
import { countMessages } from "../store/messages.ts";
import { latestSnapshot, saveSnapshot } from "../store/snapshots.ts";
import { shorten } from "../text/normalize.ts";
import { counted } from "../text/numbers.ts";
import { type Item, isClosed } from "./ledger/item.ts";
import { presentItems, selectItems } from "./present.ts";
import { type Digest, DigestSchema, type ItemLists } from "./schema.ts";

const MAX_TOPICS = 6;

function countsOf({ decisions, action_items, blockers, open_questions }: ItemLists): string {
  const open = (list: { status: string }[]): number => list.filter(({ status }) => status === "open").length;
  const counts: [number, string][] = [
    [decisions.filter(({ status }) => status === "confirmed").length, "confirmed decision"],
    [decisions.filter(({ status }) => status === "reversed").length, "reversed decision"],
    [decisions.filter(({ status }) => status === "tentative").length, "proposal"],
    [open(action_items), "open action"],
    [open(blockers), "open blocker"],
    [open(open_questions), "open question"],
  ];
  return counts.flatMap(([count, noun]) => (count > 0 ? counted(count, noun) : [])).join(", ");
}

function topicsOf(db: Archive, items: Item[]): Digest["topics"] {
  const groups = [...Map.groupBy(items, ({ conversation_id }) => conversation_id).values()];
  return groups
    .sort((a, b) => b.length - a.length)
    .slice(0, MAX_TOPICS)
    .map((group) => {
      const lists = presentItems(db, group);
      const weighty = group.some(
        ({ kind, status }) =>
          status === "confirmed" || status === "reversed" || (kind === "blocker" && status === "open"),
      );
      return {
        topic: Object.values(lists).flat()[0]?.conversation ?? "",
        summary: countsOf(lists) || `${counted(group.length, "item")} closed`,
        importance: weighty ? "high" : group.some(({ status }) => !isClosed(status)) ? "medium" : "low",
        evidence: [...new Set(group.map(({ origin }) => origin))].slice(0, 3),
      };
    });
}

/** What happened in the period to items that were stated in an earlier message. */
function changesOf(items: Item[], since: number): Digest["changes"] {
  return items.flatMap((item) =>
    item.events.flatMap(({ states, effective_at, change, message_id }) => {
      if (states || effective_at < since || !message_id || !change.status) return [];
      const entry = { item_id: item.id, kind: item.kind, change: change.status, text: shorten(item.text, 160) };
      return [{ ...entry, timestamp: toIso(effective_at), evidence: [message_id] }];
    }),
  );
}

export function composeDigest(db: Archive, scope: Scope, limit: number): Digest {
  const items = selectItems(db, scope);
  const all = presentItems(db, items);
  const { messages, conversations } = countMessages(db, scope);
  const volume = `${counted(messages, "message")} in ${counted(conversations, "conversation")}`;
  const mine = all.action_items.filter((action) => action.mine && action.status === "open");
  const reversals = items.filter(({ status }) => status === "reversed");
  return DigestSchema.parse({
    summary:
      messages === 0
        ? "No messages in this period."
        : `${volume}: ${countsOf(all) || "nothing decided, owed, blocked or open"}.`,
    topics: topicsOf(db, items),
    decisions: all.decisions.slice(0, limit),
    action_items: all.action_items.slice(0, limit),
    blockers: all.blockers.slice(0, limit),
    open_questions: all.open_questions.filter(({ status }) => status === "open").slice(0, limit),
    important_messages: [
      ...mine.map(({ evidence }) => ({ message_id: evidence[0], reason: "An action of yours" })),
      ...reversals.map(({ events }) => ({ message_id: events.at(-1)?.message_id, reason: "Reverses a decision" })),
    ].slice(0, limit),
    changes: changesOf(items, scope.since ?? 0).slice(0, limit),
  });
}

export function citedBy(digest: Digest): string[] {
  const { topics, decisions, action_items, blockers, open_questions, changes, important_messages } = digest;
  const cited = [topics, decisions, action_items, blockers, open_questions, changes]
    .flat()
    .flatMap(({ evidence }) => evidence);
  return [...new Set([...cited, ...important_messages.map(({ message_id }) => message_id)])];
}

/** Stores the digest, linked to the one before it for the same scope, unless it says the same. */
export function recordSnapshot(db: Archive, scope: Scope, digest: Digest, now: number): void {
  const { conversationIds, personIds, accountIds } = scope;
  const scopeType = conversationIds ? "conversation" : personIds ? "person" : accountIds ? "account" : "all";
  const scopeId = [conversationIds, personIds, accountIds].flatMap((ids) => ids ?? []).join(",");
  const previous = latestSnapshot(db, scopeType, scopeId);
  const json = JSON.stringify(digest);
  if (previous?.structured_json === json) return;
  saveSnapshot(db, {
    id: deriveId("s", scopeType, scopeId, previous?.id ?? "", json),
    scope_type: scopeType,
    scope_id: scopeId,
    window_start: scope.since ?? null,
    window_end: scope.until ?? now,
    generated_at: now,
    summary: digest.summary,
    structured_json: json,
    source_message_ids: JSON.stringify(citedBy(digest)),
    previous_snapshot_id: previous?.id ?? null,
  });
}
