// The state that the rules share while a pack is read: the items so far, and the last messages of each conversation.
import type { Message } from "../../../model.ts";
import { keywords } from "../../../text/keywords.ts";
import { DAY, HOUR } from "../../../time.ts";
import { Grounder } from "../../grounding.ts";
import { type Item, type ItemKind, itemId } from "../../ledger/item.ts";
import type { Claim, EngineInput } from "../engine.ts";
import type { Reading } from "./reading.ts";

/** A message is linked only to items touched within this time before it. */
export const MEMORY = 30 * DAY;
export const CONTEXT_MESSAGES = 8;
const REPLY_WINDOW = 4 * HOUR;

type Update = Omit<Claim, "kind" | "origin" | "part" | "message">;

export class Tracker {
  readonly claims: Claim[] = [];
  private readonly grounder: Grounder;
  private readonly history = new Map<string, Message[]>();
  private readonly byKeyword = new Map<string, string[]>();

  constructor(readonly input: EngineInput) {
    this.grounder = new Grounder(input, "builtin");
    for (const item of input.items) this.index(item);
    for (const message of input.pack.context) this.remember(message);
  }

  remember(message: Message): void {
    const earlier = this.history.get(message.conversation_id) ?? [];
    this.history.set(message.conversation_id, [message, ...earlier.slice(0, CONTEXT_MESSAGES - 1)]);
  }

  state(kind: ItemKind, { message }: Reading, update: Update): Item | undefined {
    this.claim({ kind, origin: message.id, message: message.id, ...update });
    const item = this.grounder.items.get(itemId(kind, message.id));
    if (item) this.index(item);
    return item;
  }

  update({ kind, origin, part }: Item, { message }: Reading, update: Update): void {
    this.claim({ kind, origin, part, message: message.id, ...update });
  }

  /** The item of another person that a message replies to: by quote, by following it closely, or by thread. */
  repliedTo(kind: ItemKind, { message, time }: Reading): Item | undefined {
    const recent = (this.history.get(message.conversation_id) ?? [])
      .filter((earlier) => time - Date.parse(earlier.timestamp) < REPLY_WINDOW)
      .filter((earlier) => message.parent_id === null || earlier.thread_id === message.thread_id)
      .slice(0, 2);
    const origins = message.reply_to ? [message.reply_to] : [...recent.map(({ id }) => id), message.parent_id ?? ""];
    return origins
      .flatMap((origin) => this.grounder.items.get(itemId(kind, origin)) ?? [])
      .find((item) => item.author.id !== message.sender_id && time - item.updated_at < MEMORY);
  }

  /** The accepted item that shares the most keywords with a message, if it shares enough. */
  about(
    { keywords: words, time, message }: Reading,
    needed: number,
    accepts: (item: Item) => boolean,
  ): Item | undefined {
    const shared = new Map<string, number>();
    for (const word of words)
      for (const id of this.byKeyword.get(word) ?? []) shared.set(id, (shared.get(id) ?? 0) + 1);
    const scored = [...shared].map(([id, count]) => {
      const item = this.grounder.items.get(id) as Item;
      return { item, score: count + (item.conversation_id === message.conversation_id ? 1 : 0) };
    });
    return scored
      .filter(
        ({ item, score }) =>
          score >= needed && item.origin !== message.id && time - item.updated_at < MEMORY && accepts(item),
      )
      .sort((a, b) => b.score - a.score || b.item.created_at - a.item.created_at || (a.item.id < b.item.id ? -1 : 1))[0]
      ?.item;
  }

  private claim(claim: Claim): void {
    if (typeof this.grounder.accept(claim) !== "string") this.claims.push(claim);
  }

  private index(item: Item): void {
    for (const word of keywords(item.text)) {
      const ids = this.byKeyword.get(word);
      if (ids) ids.push(item.id);
      else this.byKeyword.set(word, [item.id]);
    }
  }
}
