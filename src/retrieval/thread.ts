import type { Message } from "../model.ts";
import type { Archive } from "../store/database.ts";
import { messagesById, neighbours, repliesTo } from "../store/messages.ts";
import { shorten } from "../text/normalize.ts";

export interface Thread {
  title: string;
  conversation: string;
  /** In the order they were sent. */
  messages: Message[];
  /** The messages that are only near the thread, not part of it. */
  nearby: string[];
  truncated: boolean;
  omitted: number;
}

const NEARBY = { before: 5, after: 8 };
const MAX_DEPTH = 50;

export const bySendTime = (a: Message, b: Message): number => Date.parse(a.timestamp) - Date.parse(b.timestamp);

/** Follows posts and quoted replies in both directions. */
function connectedTo(db: Archive, start: Message): Message[] {
  const found = new Map([[start.id, start]]);
  let frontier = [start];
  for (let depth = 0; frontier.length > 0 && depth < MAX_DEPTH; depth++) {
    const parents = frontier.flatMap(({ parent_id, reply_to }) => [parent_id ?? [], reply_to ?? []].flat());
    // A post that was never cached still holds its replies together.
    const replies = repliesTo(db, [...new Set([...frontier.map(({ id }) => id), ...parents])]);
    frontier = [...messagesById(db, parents), ...replies].filter(({ id, deleted }) => !found.has(id) && !deleted);
    for (const message of frontier) found.set(message.id, message);
  }
  return [...found.values()];
}

/** Keeps the opening, the message asked for and the end, where the conclusion is. */
function cut(messages: Message[], focus: Message, limit: number): Message[] {
  if (messages.length <= limit) return messages;
  const at = messages.findIndex(({ id }) => id === focus.id);
  const last = messages.length - 1;
  const cost = (index: number): number =>
    index === at ? -1 : Math.min(3 * index, 3 * Math.abs(index - at), last - index);
  const kept = new Set([...messages.keys()].sort((a, b) => cost(a) - cost(b)).slice(0, limit));
  return messages.filter((_, index) => kept.has(index));
}

/** In a channel, the post and its replies. A chat has no threads, so there it adds the messages around. */
export function readThread(db: Archive, focus: Message, limit: number, around = NEARBY): Thread {
  const members = connectedTo(db, focus).sort(bySendTime);
  const memberIds = new Set(members.map(({ id }) => id));
  const isPostThread = members.some(({ parent_id }) => parent_id !== null);
  const [before, after] = isPostThread
    ? [[], []]
    : [neighbours(db, focus, "before", around.before), neighbours(db, focus, "after", around.after)].map((side) =>
        side.filter(({ id, parent_id }) => !memberIds.has(id) && parent_id === null),
      );
  const all = [...(before ?? []), ...members, ...(after ?? [])].sort(bySendTime);
  const messages = cut(all, focus, limit);
  return {
    title: shorten(members.find(({ text }) => text !== "")?.text.split("\n")[0] ?? focus.conversation, 80),
    conversation: focus.conversation,
    messages,
    nearby: messages.filter(({ id }) => !memberIds.has(id)).map(({ id }) => id),
    truncated: messages.length < all.length,
    omitted: all.length - messages.length,
  };
}
