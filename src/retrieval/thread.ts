import type { Message } from "../model.ts";
import type { Archive } from "../store/database.ts";
import { decidingMessages } from "../store/ledger.ts";
import { messagesById, neighbours } from "../store/messages.ts";
import { type Outline, outlinesOf, replyOutlines } from "../store/postings.ts";
import { shorten } from "../text/normalize.ts";
import { isCheckMark } from "../text/reactions.ts";
import { type Fitted, fitBudget } from "./budget.ts";
import { hasCue } from "./salience.ts";

export interface Thread {
  title: string;
  conversation: string;
  /** In the order they were sent. */
  messages: Fitted[];
  /** The messages that are only near the thread, not part of it. */
  nearby: string[];
  /** By message id, how many were left out just before it. */
  gaps: Record<string, number>;
  truncated: boolean;
  omitted: number;
}

export interface ThreadOptions {
  /** How many neighbours a message of a chat gets. */
  around?: { before: number; after: number };
  tokens?: number;
}

const NEARBY = { before: 5, after: 8 };
const MAX_DEPTH = 50;
const MOST_CONCLUSIONS = 12;

/** Follows posts and quoted replies in both directions. */
function connectedTo(db: Archive, start: Message): Outline[] {
  const found = new Map<string, Outline>();
  const asked = new Set<string>();
  let wanted = [start.id, start.parent_id ?? [], start.reply_to ?? []].flat();
  for (let depth = 0; wanted.length > 0 && depth < MAX_DEPTH; depth++) {
    for (const id of wanted) asked.add(id);
    // A post that was never cached still holds its replies together.
    const unread = wanted.filter((id) => !found.has(id));
    const rows = [...outlinesOf(db, "id", unread), ...replyOutlines(db, wanted, -1)];
    const next = new Set<string>();
    for (const row of rows) {
      found.set(row.id, row);
      for (const id of [row.id, row.parent_id, row.reply_to]) if (id && !asked.has(id)) next.add(id);
    }
    wanted = [...next];
  }
  return [...found.values()].sort((a, b) => a.timestamp - b.timestamp || a.seq - b.seq);
}

/** The messages that settle something, the surest and then the latest first. A conclusion is often not the last word. */
function conclusions(db: Archive, members: Outline[]): string[] {
  const recorded = decidingMessages(
    db,
    members.map(({ id }) => id),
  );
  const isTicked = ({ details }: Outline): boolean =>
    details?.includes('"reactions"') === true &&
    JSON.parse(details).reactions.some(({ type }: { type: string }) => isCheckMark(type));
  const worded = members.filter((row) => !row.noise && (hasCue(row.text, "verdict") || isTicked(row)));
  const half = MOST_CONCLUSIONS / 2;
  const latest = worded.map(({ id }) => id).reverse();
  return [...new Set([...recorded.slice(0, half), ...latest, ...recorded])].slice(0, MOST_CONCLUSIONS);
}

/** The most needed first: the message asked for, the conclusions, and then the end, the opening and what lies around. */
function byNeed(ids: string[], focus: string, concluding: string[]): string[] {
  const at = ids.indexOf(focus);
  const last = ids.length - 1;
  const cost = (index: number): number => {
    const rank = concluding.indexOf(ids[index] ?? "");
    if (index === at) return -2;
    return Math.min(3 * index, 3 * Math.abs(index - at), last - index, rank < 0 ? last : rank - 1);
  };
  return ids
    .map((id, index) => ({ id, cost: cost(index) }))
    .sort((a, b) => a.cost - b.cost)
    .map(({ id }) => id);
}

/** In a channel, the post and its replies. A chat has no threads, so there it adds the messages around. */
export function readThread(db: Archive, focus: Message, limit: number, options: ThreadOptions = {}): Thread {
  const { around = NEARBY, tokens = Number.POSITIVE_INFINITY } = options;
  const members = connectedTo(db, focus);
  const memberIds = new Set([focus.id, ...members.map(({ id }) => id)]);
  const isPostThread = focus.parent_id !== null || members.some(({ parent_id }) => parent_id !== null);
  const beside = (side: "before" | "after"): { id: string; timestamp: number }[] =>
    (isPostThread ? [] : neighbours(db, focus, side, around[side]))
      .filter(({ id, parent_id }) => !memberIds.has(id) && parent_id === null)
      .map(({ id, timestamp }) => ({ id, timestamp: Date.parse(timestamp) }));
  const deleted = focus.deleted ? [{ id: focus.id, timestamp: Date.parse(focus.timestamp) }] : [];
  const all = [...beside("before"), ...members, ...deleted, ...beside("after")]
    .sort((a, b) => a.timestamp - b.timestamp)
    .map(({ id }) => id);

  const needed = byNeed(all, focus.id, members.length > 2 ? conclusions(db, members) : []).slice(0, limit);
  const kept = new Map(fitBudget(messagesById(db, needed), tokens).map((message) => [message.id, message]));
  const messages = all.flatMap((id) => kept.get(id) ?? []);
  const gaps: Thread["gaps"] = {};
  let skipped = 0;
  for (const id of all) {
    if (kept.has(id) && skipped > 0) gaps[id] = skipped;
    skipped = kept.has(id) ? 0 : skipped + 1;
  }
  return {
    title: shorten(members.find(({ text }) => text !== "")?.text.split("\n")[0] ?? focus.conversation, 80),
    conversation: focus.conversation,
    messages,
    nearby: messages.filter(({ id }) => !memberIds.has(id)).map(({ id }) => id),
    gaps,
    truncated: messages.length < all.length || messages.some(({ shortened }) => shortened),
    omitted: all.length - messages.length,
  };
}
