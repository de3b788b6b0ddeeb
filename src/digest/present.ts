// From the ledger's items to the lists of the JSON contract.
import { type Message, type Scope, toIso } from "../model.ts";
import { listConversations } from "../store/conversations.ts";
import type { Archive } from "../store/database.ts";
import { messagesById } from "../store/messages.ts";
import { findPerson, myIds } from "../store/people.ts";
import { evidenceOf, type Item, type ItemKind, type PersonRef } from "./ledger/item.ts";
import { readItems } from "./ledger/read.ts";
import { ActionSchema, BlockerSchema, DecisionSchema, type ItemLists, QuestionSchema } from "./schema.ts";

/** An item is in a period, or a conversation, if any of its events is. The most recently touched come first. */
export function selectItems(db: Archive, scope: Scope, kind?: ItemKind): Item[] {
  const { personIds, conversationIds, accountIds } = scope;
  const ofAccounts = accountIds && listConversations(db).filter(({ account_id }) => accountIds.includes(account_id));
  const involves = (item: Item, id: string): boolean =>
    item.owner?.id === id || item.events.some(({ actor }) => actor.id === id);
  return readItems(db, { period: scope, kind })
    .filter((item) => !personIds || personIds.some((id) => involves(item, id)))
    .filter(
      (item) => !conversationIds || item.events.some((event) => conversationIds.includes(event.conversation_id ?? "")),
    )
    .filter((item) => !ofAccounts || ofAccounts.some(({ id }) => id === item.conversation_id))
    .sort((a, b) => b.updated_at - a.updated_at);
}

export function presentItems(db: Archive, items: Item[]): ItemLists {
  const me = myIds(db);
  const titles = new Map(listConversations(db).map(({ id, title }) => [id, title]));
  // An event keeps the name of its day; the person may have been renamed since.
  const nameOf = (person: PersonRef): string => (person.id && findPerson(db, person.id)?.display_name) || person.name;
  const of = (kind: ItemKind): object[] =>
    items
      .filter((item) => item.kind === kind)
      .map((item) => ({
        ...item,
        [kind === "action" ? "task" : kind]: item.text,
        conversation: titles.get(item.conversation_id) ?? "",
        timestamp: toIso(item.created_at),
        updated: toIso(item.updated_at),
        evidence: evidenceOf(item),
        owner: item.owner && nameOf(item.owner),
        mine: me.includes(item.owner?.id ?? ""),
        participants: [...new Set(item.events.map(({ actor }) => nameOf(actor)))],
        requested_by: nameOf(item.author),
        asked_by: nameOf(item.author),
      }));
  return {
    decisions: DecisionSchema.array().parse(of("decision")),
    action_items: ActionSchema.array().parse(of("action")),
    blockers: BlockerSchema.array().parse(of("blocker")),
    open_questions: QuestionSchema.array().parse(of("question")),
  };
}

export function referencesFor(db: Archive, ids: Iterable<string>): Record<string, Message> {
  return Object.fromEntries(messagesById(db, ids).map((message) => [message.id, message]));
}
