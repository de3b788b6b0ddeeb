// Which of the ledger's items a question asks for, and how much each matters to it.
import { type Item, type ItemKind, isClosed } from "../../digest/ledger/item.ts";
import { selectItems } from "../../digest/present.ts";
import type { Scope } from "../../model.ts";
import type { Plan } from "../../retrieval/question/plan.ts";
import type { Archive } from "../../store/database.ts";
import { latestOutlines } from "../../store/postings.ts";
import { DAY } from "../../time.ts";

const ALL_KINDS: ItemKind[] = ["decision", "action", "blocker", "question"];
/** Without a period, the ledger is read backwards in these steps until there is enough. */
const DAYS_BACK = [14, 60];
const WEIGHTS: Record<ItemKind, number> = { decision: 1, blocker: 0.85, action: 0.65, question: 0.55 };
/** For "what is unresolved", which names no kind. */
const OPEN_WEIGHTS: Record<ItemKind, number> = { question: 1, blocker: 0.95, decision: 0.9, action: 0.9 };

export function kindsAsked({ intent, kinds }: Plan): ItemKind[] {
  if (intent === "unresolved" || intent === "outcome") return ALL_KINDS;
  return kinds.length > 0 ? kinds : ALL_KINDS;
}

export const isOpen = ({ status }: Item): boolean => !isClosed(status) && status !== "confirmed";

function concerns(item: Item, personIds: string[], { people }: Plan): boolean {
  const isTheirs = (person: { id: string | null } | null): boolean => personIds.includes(person?.id ?? "");
  // "What did I promise Chloe?" wants what lies between the two.
  const isBetween = people.length > 1 && people.some(({ words }) => words === "me");
  const involved = [item.owner?.id, ...item.events.map(({ actor }) => actor.id)];
  if (isBetween && !people.every(({ ids }) => ids.some((id) => involved.includes(id)))) return false;
  if (item.kind === "action") return isTheirs(item.owner);
  if (item.kind === "decision") return item.events.some(({ actor }) => isTheirs(actor));
  return isTheirs(item.author) || isTheirs(item.owner);
}

/** Whether it belongs in the answer, whatever its subject. */
export function fits(item: Item, plan: Plan, personIds: string[] | undefined): boolean {
  if (!kindsAsked(plan).includes(item.kind) || (personIds && !concerns(item, personIds, plan))) return false;
  if (plan.intent === "unresolved")
    return isOpen(item) && (item.kind !== "action" || !item.owner || plan.terms.length > 0 || personIds !== undefined);
  if (plan.status === "closed") return isClosed(item.status);
  const listsState = plan.intent === "actions" || plan.intent === "blockers";
  return !(listsState && plan.status === "open" && isClosed(item.status));
}

/** From 0 to about 1. */
export function importance(item: Item, plan: Plan, me: string[]): number {
  if (plan.intent === "unresolved")
    return OPEN_WEIGHTS[item.kind] * (plan.kinds.length === 0 || plan.kinds.includes(item.kind) ? 1 : 0.7);
  if (plan.kinds.length === 1 && plan.intent !== "outcome")
    return isClosed(item.status) === (plan.status === "closed") ? 1 : 0.85;
  const isMine = item.kind !== "decision" && me.includes(item.owner?.id ?? "") && isOpen(item);
  const standing =
    item.kind === "decision" ? (isOpen(item) ? 0.75 : item.status === "reversed" ? 0.9 : 1) : isOpen(item) ? 1 : 0.75;
  return isMine ? 0.95 : WEIGHTS[item.kind] * standing;
}

/** The items in scope that pass `keep`, and how far back the ledger was read if not to its start. */
export function itemsInScope(
  db: Archive,
  plan: Plan,
  scope: Scope,
  enough: number,
): { items: Item[]; readSince: number | null } {
  const kinds = kindsAsked(plan);
  const read = (since: number | null | undefined): Item[] =>
    selectItems(db, { ...scope, since }, kinds.length === 1 ? kinds[0] : undefined).filter((item) =>
      fits(item, plan, scope.personIds),
    );
  const latest = latestOutlines(db, { until: scope.until }, 1)[0]?.timestamp ?? 0;
  for (const days of scope.since == null ? DAYS_BACK : []) {
    const since = latest - days * DAY;
    if (latestOutlines(db, { until: since }, 1).length === 0) break;
    const items = read(since);
    if (items.length >= enough) return { items, readSince: since };
  }
  return { items: read(scope.since), readSince: null };
}
