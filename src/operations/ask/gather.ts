// Carries out a plan: the ledger's items that answer it, and the messages behind them or near them.
import { evidenceOf, type Item } from "../../digest/ledger/item.ts";
import { readItems } from "../../digest/ledger/read.ts";
import type { Message, Scope } from "../../model.ts";
import type { Plan } from "../../retrieval/question/plan.ts";
import { type Cue, hasCue, mentionsAny, substance } from "../../retrieval/salience.ts";
import { findSubject, type SubjectHits } from "../../retrieval/subject.ts";
import { readThread } from "../../retrieval/thread.ts";
import { listConversations } from "../../store/conversations.ts";
import type { Archive } from "../../store/database.ts";
import { myIds } from "../../store/people.ts";
import { itemsCiting, latestOutlines, type Outline, outlinesOf } from "../../store/postings.ts";
import { messagesBehind } from "../messages/cited.ts";
import { EvidenceList } from "./evidence-list.ts";
import { fits, importance, itemsInScope } from "./items.ts";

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
}

const TOP_UP_READ = 600;
const THREAD_READ = 200;
const HITS_CHECKED_FOR_ITEMS = 100;
/** Shares of the best match, below which a message or an item is taken to be about something else. */
const [WEAKEST_MESSAGE, WEAKEST_ITEM] = [0.12, 0.6];
const NOISE = 0.4;

function scopeOf({ plan, filters }: Request): Scope {
  // A plain question's time and people may be those of an event, not of the message that tells of it.
  const isLoose = plan.intent === "search" && plan.terms.length + plan.exact.length > 0;
  const period = isLoose || filters.since != null || filters.until != null ? filters : plan.period;
  const named = plan.people.flatMap(({ ids }) => ids);
  return {
    ...filters,
    since: period?.since,
    until: period?.until,
    personIds: filters.personIds ?? (plan.people.length > 0 && !isLoose ? named : undefined),
    conversationIds:
      filters.conversationIds ?? (plan.conversations.length > 0 ? plan.conversations.map(({ id }) => id) : undefined),
  };
}

function cuesOf(plan: Plan): Cue[] {
  if (plan.intent === "unresolved") return plan.kinds.length > 0 ? plan.kinds : ["question", "blocker"];
  if (plan.intent === "outcome" || plan.intent === "changes") return ["decision", "change"];
  if (plan.intent === "search" || plan.intent === "discussion") return [];
  return plan.kinds.length > 0 ? plan.kinds : ["decision", "change", "alarm", "blocker"];
}

/** From 0 to 1: how much a message looks like what the question wants, whatever its subject. */
function promise(row: Outline, cues: Cue[]): number {
  const cued = cues.filter((cue) => hasCue(row.text, cue)).length;
  return 0.5 * substance(row) + (1 - 0.5) * (cued === 0 ? 0 : Math.min(1, 0.5 + cued / cues.length));
}

/** Messages that the ledger may have missed. They rank below the items' own. */
function topUp(db: Archive, plan: Plan, scope: Scope, evidence: EvidenceList): void {
  const [cues, me] = [cuesOf(plan), myIds(db)];
  const { personIds } = scope;
  const isAboutOwner = plan.intent === "actions" && personIds !== undefined;
  const direct = new Set(
    listConversations(db)
      .filter(({ type }) => type === "chat")
      .map(({ id }) => id),
  );
  const rows = latestOutlines(db, isAboutOwner ? { ...scope, personIds: undefined } : scope, TOP_UP_READ);
  const needsCue = plan.intent === "unresolved" || plan.kinds.length > 0;
  for (const [age, row] of rows.entries()) {
    if (row.noise) continue;
    const isOwn = personIds?.includes(row.sender_id ?? "") ?? false;
    const isForMe = mentionsAny(row, me) || (direct.has(row.conversation_id) && !me.includes(row.sender_id ?? ""));
    const isAddressed = personIds?.some((id) => me.includes(id)) ? isForMe : mentionsAny(row, personIds ?? []);
    if (isAboutOwner && !isOwn && !isAddressed) continue;
    if (needsCue && !isAddressed && !cues.some((cue) => hasCue(row.text, cue))) continue;
    const lift = (isAboutOwner ? isAddressed : isForMe && !needsCue) ? 0.2 : 0;
    evidence.add(row.id, 0.6 * (promise(row, cues) + lift) * (1 - 0.1 * (age / rows.length)));
  }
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
  const hits = rows.reverse().map((row) => {
    const relevance = nearby.has(row.id) ? 0.5 : 1;
    return { row, relevance, score: relevance, exact: false };
  });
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

export function gather(db: Archive, request: Request): Findings {
  const { plan, limit } = request;
  const scope = scopeOf(request);
  const evidence = new EvidenceList();
  if (plan.ids.length + plan.terms.length + plan.exact.length > 0) {
    const senders = { ids: plan.people.flatMap(({ ids }) => ids), names: plan.people.flatMap(({ names }) => names) };
    const preferences = { senders, period: plan.intent === "search" ? plan.period : null };
    const found =
      plan.ids.length > 0
        ? hitsOfThreads(db, plan.ids)
        : findSubject(db, { ...request, scope: { ...scope, personIds: request.filters.personIds }, preferences });
    const items = weighSubject(db, plan, scope, found, evidence);
    return { items, ...evidence.best(db, limit), unknown: found.unknown, learned: found.learned, readSince: null };
  }

  const me = myIds(db);
  const { items, readSince } = itemsInScope(db, plan, scope, limit);
  const weighed = items.map((item, age) => ({
    item,
    score: importance(item, plan, me) * (1 - 0.1 * (age / items.length)),
  }));
  weighed.sort((a, b) => b.score - a.score);
  for (const { item, score } of weighed) evidence.addItem(item, score, scope.since);
  topUp(db, plan, scope, evidence);
  return { items: weighed.map(({ item }) => item), ...evidence.best(db, limit), unknown: [], learned: [], readSince };
}
