// Carries out a plan: the ledger's items that answer it, and the messages behind them or near them.
import { evidenceOf, type Item } from "../../digest/ledger/item.ts";
import { readItems } from "../../digest/ledger/read.ts";
import type { Message, Scope } from "../../model.ts";
import type { Plan } from "../../retrieval/question/plan.ts";
import { substance } from "../../retrieval/salience.ts";
import { findSubject, type SubjectHits } from "../../retrieval/subject.ts";
import { readThread } from "../../retrieval/thread.ts";
import type { Archive } from "../../store/database.ts";
import { myIds } from "../../store/people.ts";
import { itemsCiting, outlinesOf } from "../../store/postings.ts";
import { messagesBehind } from "../messages/cited.ts";
import { EvidenceList } from "./evidence-list.ts";
import { fits, importance, itemsInScope } from "./items.ts";
import { cuesOf, promise, topUp } from "./top-up.ts";

export interface Request {
  plan: Plan;
  /** From the flags, which outrank the question's own words. */
  filters: Scope;
  limit: number;
  extraTerms: string[];
  inFiles: Map<string, string[]>;
}

export interface Findings {
  /** The most important first. */
  items: Item[];
  messages: Message[];
  /** How many messages bear on it, shown or not. */
  total: number;
  unknown: string[];
  learned: string[];
  /** Set if older items were not read, because there were enough newer ones. */
  readSince: number | null;
  /** Nothing on record is about the terms, so the items answer the rest of the question. */
  widened: boolean;
}

const HITS_FOR_HOME = 15;
const WEAKEST_HOME = 0.1;
const THREAD_READ = 200;
const HITS_CHECKED_FOR_ITEMS = 100;
/** Shares of the best match, below which a message or an item is taken to be about something else. */
const [WEAKEST_MESSAGE, WEAKEST_ITEM] = [0.12, 0.6];
const NOISE = 0.4;
const [HOME_OF_OVERVIEW, HOME_OF_QUESTION] = [0.7, 0.35];

/** The time and people of such a question may be those of an event, not of the message that tells of it. */
const isLoose = ({ intent, terms, exact }: Plan): boolean =>
  (intent === "search" || intent === "outcome") && terms.length + exact.length > 0;

function scopeOf({ plan, filters }: Request): Scope {
  const period = isLoose(plan) || filters.since != null || filters.until != null ? filters : plan.period;
  const named = plan.people.flatMap(({ ids }) => ids);
  return {
    ...filters,
    since: period?.since,
    until: period?.until,
    personIds: filters.personIds ?? (plan.people.length > 0 && !isLoose(plan) ? named : undefined),
    conversationIds:
      filters.conversationIds ?? (plan.conversations.length > 0 ? plan.conversations.map(({ id }) => id) : undefined),
  };
}

function hitsOfThreads(db: Archive, ids: string[]): SubjectHits {
  const focuses = ids.flatMap((id) => messagesBehind(db, id));
  const threads = focuses.map((focus) => readThread(db, focus, THREAD_READ));
  const nearby = new Set(threads.flatMap((thread) => thread.nearby));
  const rows = outlinesOf(
    db,
    "id",
    threads.flatMap(({ messages }) => messages.map(({ id }) => id)),
  );
  const hits = rows.reverse().map((row) => ({ row, score: nearby.has(row.id) ? 0.5 : 1, exact: false }));
  return { hits, unknown: [], learned: [] };
}

/** Weighs the messages on the subject, and returns the items that they belong to. */
function weighSubject(db: Archive, plan: Plan, scope: Scope, { hits }: SubjectHits, evidence: EvidenceList): Item[] {
  const [cues, me] = [cuesOf(plan), myIds(db)];
  const best = Math.max(...hits.map(({ score }) => score));
  const shares = new Map(hits.map(({ row, score }) => [row.id, score / best]));
  const isPlain = cues.length === 0;
  for (const { row, score, exact } of hits) {
    if (score < best * WEAKEST_MESSAGE && !exact) continue;
    const prior = isPlain ? 1 - 0.4 * (1 - substance(row)) : 1 - 0.4 * (1 - promise(row, cues));
    evidence.add(row.id, ((score / best) * prior + (exact ? 2 : 0)) * (row.noise ? NOISE : 1));
  }

  const leading = hits.toSorted((a, b) => b.score - a.score).slice(0, HITS_CHECKED_FOR_ITEMS);
  const cited = readItems(db, {
    itemIds: itemsCiting(
      db,
      leading.map(({ row }) => row.id),
    ),
    period: { until: scope.until },
  });
  const missing = cited.flatMap(({ superseded_by: id }) => (id && !cited.some((item) => item.id === id) ? id : []));
  const all = [...cited, ...readItems(db, { itemIds: missing, period: { until: scope.until } })];
  const ownShare = (item: Item): number => Math.max(...evidenceOf(item).map((id) => shares.get(id) ?? 0));
  const weighed = all.map((item) => {
    const share = Math.max(...all.filter((other) => other === item || other.superseded_by === item.id).map(ownShare));
    const isWanted = fits(item, plan, scope.personIds);
    const weight = !isWanted ? 0.5 : isPlain ? 0.8 : 0.7 + 0.5 * importance(item, plan, me);
    evidence.addItem(item, share * weight, scope.since);
    return { item, share, isWanted, score: share * importance(item, plan, me) };
  });
  return weighed
    .filter(({ share, isWanted }) => isWanted && share >= WEAKEST_ITEM)
    .sort((a, b) => b.score - a.score || b.item.updated_at - a.item.updated_at)
    .map(({ item }) => item);
}

/** The items of the scope, and the messages that the ledger may have missed there. `scaleOf` weighs a conversation. */
function weighScope(
  db: Archive,
  { plan, limit }: Request,
  scope: Scope,
  evidence: EvidenceList,
  scaleOf: (conversationId: string) => number,
): Pick<Findings, "items" | "readSince"> {
  const me = myIds(db);
  const { items, readSince } = itemsInScope(db, plan, scope, limit);
  const weighed = items.map((item, age) => ({
    item,
    score: importance(item, plan, me) * (1 - 0.1 * (age / items.length)),
  }));
  weighed.sort((a, b) => b.score - a.score);
  for (const { item, score } of weighed) evidence.addItem(item, score * scaleOf(item.conversation_id), scope.since);
  for (const { row, score } of topUp(db, plan, scope)) evidence.add(row.id, score * scaleOf(row.conversation_id));
  return { items: weighed.map(({ item }) => item), readSince };
}

/** The share of the best matches that each conversation holds. A project's own chat seldom names the project. */
function homesOf({ hits }: SubjectHits): Map<string, number> {
  const best = hits.filter(({ row }) => !row.noise).slice(0, HITS_FOR_HOME);
  const sum = (list: typeof best): number => list.reduce((total, { score }) => total + score ** 2, 0);
  const shares = [...Map.groupBy(best, ({ row }) => row.conversation_id)].map(([id, list]): [string, number] => [
    id,
    sum(list) / sum(best),
  ]);
  return new Map(shares.filter(([, share]) => share >= WEAKEST_HOME));
}

export function gather(db: Archive, request: Request): Findings {
  const { plan, limit } = request;
  const scope = scopeOf(request);
  const evidence = new EvidenceList();
  if (plan.ids.length + plan.terms.length + plan.exact.length === 0) {
    const state = weighScope(db, request, scope, evidence, () => 1);
    return { ...state, ...evidence.best(db, limit), unknown: [], learned: [], widened: false };
  }

  const preferences = { senderIds: plan.people.flatMap(({ ids }) => ids), period: isLoose(plan) ? plan.period : null };
  const searched = { ...request, scope: { ...scope, personIds: request.filters.personIds }, preferences };
  const found = plan.ids.length > 0 ? hitsOfThreads(db, plan.ids) : findSubject(db, searched);
  const items = weighSubject(db, plan, scope, found, evidence);
  const { unknown, learned } = found;
  const homes = homesOf(found);
  const isOverview = plan.intent === "changes" || plan.intent === "digest" || plan.intent === "highlights";
  if (homes.size > 0 && plan.ids.length === 0) {
    const scale = isOverview ? HOME_OF_OVERVIEW : HOME_OF_QUESTION;
    weighScope(
      db,
      request,
      { ...scope, conversationIds: [...homes.keys()] },
      evidence,
      (id) => scale * Math.sqrt(homes.get(id) ?? 0),
    );
  }
  if (plan.strict) return { items, ...evidence.best(db, limit), unknown, learned, readSince: null, widened: false };

  const whole = scopeOf({ ...request, plan: { ...plan, terms: [] } });
  const isSure = unknown.length === 0 && items.length > 0 && plan.people.length === 0;
  const scale = plan.intent === "search" ? 0.4 : isSure ? 0.6 : 1.2;
  const state = weighScope(db, request, whole, evidence, () => scale);
  const widened = plan.intent === "search" ? found.hits.length === 0 : items.length === 0;
  return {
    items: widened ? state.items : items,
    ...evidence.best(db, limit),
    unknown,
    learned,
    readSince: widened ? state.readSince : null,
    widened,
  };
}
