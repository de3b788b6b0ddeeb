// The items that a message could bear on, kept up to date as the engine makes its claims.
import { DAY } from "../../../time.ts";
import { Grounder } from "../../grounding.ts";
import { type Item, type ItemKind, isClosed, itemId } from "../../ledger/item.ts";
import type { Claim, EngineInput } from "../engine.ts";
import { isKindMark, subjectOf, weightOf } from "./subject.ts";
import type { Turn } from "./turn.ts";

/** A message is linked only to items touched within this time before it. */
export const MEMORY = 30 * DAY;
/** A word shared by more open items than this says nothing about which is meant. */
const MAX_ITEMS_PER_WORD = 8;
const MIN_DISTINCTIVE = 3;
const LOCAL_SEARCHED = 40;
const BY_SUBJECT = 4;
const BY_CONVERSATION = 6;

export type Update = Omit<Claim, "kind" | "origin" | "message">;

export interface Candidate {
  item: Item;
  subject: Set<string>;
  /** The weight of the words that it shares with the message, and that of all its words. */
  shared: number;
  size: number;
  /** The same, with each word divided among the open items that have it. */
  distinctive: number;
  sameKindOfThing: boolean;
}

interface Entry {
  item: Item;
  subject: Set<string>;
  size: number;
  touched: number;
}

export const lastTouched = (item: Item): number => item.events.at(-1)?.at ?? item.created_at;

const newestFirst = (a: Entry, b: Entry): number => b.touched - a.touched || (a.item.id < b.item.id ? -1 : 1);

export class Tracker {
  readonly claims: Claim[] = [];
  private readonly grounder: Grounder;
  /** Items that are not closed, the least recently touched first. */
  private readonly open = new Map<string, Entry>();
  private readonly byWord = new Map<string, Set<Entry>>();
  /** The most recently touched first. */
  private readonly byConversation = new Map<string, Entry[]>();

  constructor(input: EngineInput) {
    this.grounder = new Grounder(input, "builtin");
    for (const item of input.items.toSorted((a, b) => lastTouched(a) - lastTouched(b))) this.index(item);
  }

  state(kind: ItemKind, { message }: Turn, update: Update): Item | undefined {
    return this.claim({ kind, origin: message.id, message: message.id, ...update });
  }

  update({ kind, origin, part }: Item, { message }: Turn, update: Update): void {
    this.claim({ ...update, kind, origin, part, message: message.id });
  }

  /** The open items of its conversation and thread, and those anywhere that share most of its words. */
  candidates(turn: Turn): Candidate[] {
    for (const entry of this.open.values()) {
      if (turn.time - entry.touched < MEMORY) break;
      this.remove(entry);
    }
    const distinctive = new Map<Entry, number>();
    const words: string[] = [];
    for (const word of turn.subject) {
      const entries = this.byWord.get(word);
      if (!entries || entries.size > MAX_ITEMS_PER_WORD) continue;
      words.push(word);
      for (const entry of entries)
        distinctive.set(entry, (distinctive.get(entry) ?? 0) + weightOf(word) / entries.size);
    }
    const bySubject = [...distinctive]
      .filter(([, weight]) => weight >= MIN_DISTINCTIVE)
      .sort(([a, first], [b, second]) => second - first || newestFirst(a, b));
    const { conversation_id, thread_id, reply_to } = turn.message;
    const local = this.byConversation.get(conversation_id)?.slice(0, LOCAL_SEARCHED) ?? [];
    const isLinked = ({ item }: Entry): boolean =>
      item.thread_id === thread_id ||
      (reply_to !== null && item.events.some(({ message_id }) => message_id === reply_to));
    const chosen = new Set([
      ...local.slice(0, BY_CONVERSATION),
      ...local.filter(isLinked).slice(0, BY_CONVERSATION),
      ...local.filter(({ item }) => item.kind !== "question" && turn.isFrom(item.owner?.id)).slice(0, 3),
      ...bySubject.slice(0, BY_SUBJECT).map(([entry]) => entry),
    ]);
    return [...chosen].map((entry) => {
      const { item, size, subject } = entry;
      const candidate = {
        item,
        subject,
        shared: 0,
        size,
        distinctive: distinctive.get(entry) ?? 0,
        sameKindOfThing: false,
      };
      for (const word of distinctive.has(entry) ? words : []) {
        if (!subject.has(word)) continue;
        candidate.shared += weightOf(word);
        candidate.sameKindOfThing ||= isKindMark(word);
      }
      return candidate;
    });
  }

  private claim(claim: Claim): Item | undefined {
    if (typeof this.grounder.accept(claim) === "string") return undefined;
    this.claims.push(claim);
    const item = this.grounder.items.get(itemId(claim.kind, claim.origin, claim.part)) as Item;
    this.index(item);
    return item;
  }

  private index(item: Item): void {
    const known = this.open.get(item.id);
    if (known) this.remove(known);
    if (isClosed(item.status)) return;
    const subject = subjectOf([item.text, ...item.events.slice(1, 4).map(({ quote }) => quote)].join("\n"));
    const entry = { item, subject, size: 0, touched: lastTouched(item) };
    this.open.set(item.id, entry);
    const local = this.byConversation.get(item.conversation_id) ?? [];
    const before = local.findIndex((other) => newestFirst(entry, other) < 0);
    this.byConversation.set(item.conversation_id, local.toSpliced(before < 0 ? local.length : before, 0, entry));
    for (const word of subject) {
      entry.size += weightOf(word);
      this.byWord.set(word, (this.byWord.get(word) ?? new Set<Entry>()).add(entry));
    }
  }

  private remove(entry: Entry): void {
    this.open.delete(entry.item.id);
    const local = this.byConversation.get(entry.item.conversation_id) ?? [];
    local.splice(local.lastIndexOf(entry), 1);
    for (const word of entry.subject) this.byWord.get(word)?.delete(entry);
  }
}
