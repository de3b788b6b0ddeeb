// Ranks messages by how much of a subject they hold, counting what their neighbours and their thread supply.
import type { Period, Scope } from "../model.ts";
import type { Archive } from "../store/database.ts";
import {
  latestOutlines,
  type Outline,
  outlinesBeside,
  outlinesOf,
  replyOutlines,
  rowsInScope,
  rowsWith,
} from "../store/postings.ts";
import { DAY, HOUR } from "../time.ts";
import type { Concept } from "./concepts.ts";

export interface Preferences {
  /** Whose messages come first. */
  senders: { ids: string[]; names: string[] };
  /** Messages of this period, and of the days after it that may tell of it, come first. */
  period: Period | null;
}

export interface Scored {
  row: Outline;
  /** The share of the subject that it and its surroundings hold, from 0 to about 1. */
  relevance: number;
  /** Relevance with the preferences applied. */
  score: number;
}

const SEEDS = 300;
const EXPANDED = 50;
const REPLIES = 300;
/** What a word counts for one, two and three messages later, and earlier. A reply seldom repeats what it answers. */
const CARRIED = { after: [0.7, 0.55, 0.35], before: [0.5, 0.4, 0.25] };
const CARRIED_TO_REPLY = 0.75;
/** And anywhere else in the same sitting. */
const CARRIED_IN_SITTING = 0.25;
const SITTING = 3 * HOUR;
const AFTER_A_PAUSE = 0.5;
const OTHER_SENDER = 0.65;
const OUTSIDE_PERIOD = 0.4;
const TOLD_WITHIN = 7 * DAY;

type Link = [source: Outline, share: number];

function periodFactor(time: number, period: Period | null): number {
  if (!period) return 1;
  const late = time - (period.until ?? time);
  if (time < (period.since ?? time) || late > TOLD_WITHIN) return OUTSIDE_PERIOD;
  return late <= 0 ? 1 : 0.7;
}

/** The rows most worth reading, judged from the index alone. */
function seedRows(db: Archive, concepts: Concept[], scope: Scope, { senders, period }: Preferences): number[] {
  const scores = new Float32Array(concepts[0]?.strength.length ?? 0);
  for (const { strength, weight } of concepts) {
    for (let row = 0; row < scores.length; row++) scores[row] = (scores[row] ?? 0) + weight * (strength[row] ?? 0);
  }
  const raise = (rows: number[] | null, factor: number): void => {
    for (const row of rows ?? []) scores[row] = (scores[row] ?? 0) * factor;
  };
  raise([...new Set(senders.names.flatMap((name) => rowsWith(db, name, "sender")))], 1 / OTHER_SENDER);
  if (period)
    raise(rowsInScope(db, { ...period, until: period.until && period.until + TOLD_WITHIN }), 1 / OUTSIDE_PERIOD);
  // Among equals the later ones win.
  const latest = latestOutlines(db, { until: scope.until }, 1)[0]?.timestamp ?? 0;
  for (const days of [3, 14, 60]) raise(rowsInScope(db, { since: latest - days * DAY }), 1.02);

  const allowed = rowsInScope(db, scope);
  const rows: number[] = [];
  if (allowed) rows.push(...allowed.filter((row) => scores[row]).slice(-100_000));
  else for (let row = 0; row < scores.length; row++) if (scores[row]) rows.push(row);
  const floor =
    Float32Array.from(rows, (row) => scores[row] ?? 0)
      .sort()
      .at(-SEEDS) ?? 0;
  const above = rows.filter((row) => (scores[row] ?? 0) > floor);
  return [...above, ...rows.filter((row) => scores[row] === floor).slice(above.length - SEEDS)];
}

/** Adds the messages around the best ones, and notes for each whose words count for it. */
function expand(db: Archive, best: Outline[], pool: Map<string, Outline>, scope: Scope): Map<string, Link[]> {
  const links = new Map<string, Link[]>();
  const link = (row: Outline, source: Outline, share: number): void => {
    if (row.timestamp >= (scope.since ?? 0) && row.timestamp <= (scope.until ?? row.timestamp)) {
      if (!scope.personIds || scope.personIds.includes(row.sender_id ?? "")) pool.set(row.id, row);
    }
    links.set(row.id, [...(links.get(row.id) ?? []), [source, share]]);
  };
  for (const seed of best.filter(({ noise }) => !noise)) {
    for (const side of ["before", "after"] as const) {
      for (const [distance, row] of outlinesBeside(db, seed, side, CARRIED[side].length).entries()) {
        if (row.thread_id !== seed.thread_id && (row.parent_id || seed.parent_id)) continue;
        const gap = Math.abs(row.timestamp - seed.timestamp);
        const pause = gap > DAY ? 0 : gap > 1 * HOUR ? AFTER_A_PAUSE : 1;
        if (pause === 0) continue;
        link(
          row,
          seed,
          pause *
            (CARRIED[side][distance] ?? 0) *
            (side === "after" && distance === 0 && /[?？]/.test(seed.text) ? 1.2 : 1),
        );
        link(seed, row, pause * (CARRIED[side === "after" ? "before" : "after"][distance] ?? 0));
      }
    }
  }
  const parents = best.flatMap(({ parent_id, reply_to }) => [parent_id ?? [], reply_to ?? []].flat());
  const related = [
    ...outlinesOf(db, "id", parents),
    ...replyOutlines(db, [...best.map(({ id }) => id), ...parents], REPLIES),
  ];
  for (const row of related) {
    for (const seed of best) {
      if (row.id === seed.id) continue;
      if (row.parent_id === seed.id || row.reply_to === seed.id) link(row, seed, CARRIED_TO_REPLY);
      else if (
        seed.reply_to === row.id ||
        seed.parent_id === row.id ||
        (seed.parent_id && seed.parent_id === row.parent_id)
      )
        link(row, seed, 0.55);
    }
  }
  return links;
}

/** Best first. Only messages inside `scope` are returned. */
export function rankMessages(db: Archive, concepts: Concept[], scope: Scope, preferences: Preferences): Scored[] {
  const total = concepts.reduce((sum, { weight }) => sum + weight, 0);
  const held = (row: Outline, { strength }: Concept): number => (strength[row.seq] ?? 0) / 100;
  const { senders, period } = preferences;
  const preference = (row: Outline): number =>
    (senders.ids.length === 0 || senders.ids.includes(row.sender_id ?? "") ? 1 : OTHER_SENDER) *
    periodFactor(row.timestamp, period);
  const scored = (row: Outline, shareOf: (concept: Concept) => number): Scored => {
    const relevance = concepts.reduce((sum, concept) => sum + concept.weight * shareOf(concept), 0) / total;
    return { row, relevance, score: relevance * preference(row) };
  };
  const bestFirst = (a: Scored, b: Scored): number => b.score - a.score || b.row.timestamp - a.row.timestamp;

  // Someone else's words can say what a person's reply is about, so people narrow only the result.
  const seeds = outlinesOf(db, "seq", seedRows(db, concepts, { ...scope, personIds: undefined }, preferences));
  const best = seeds
    .map((row) => scored(row, (concept) => held(row, concept)))
    .sort(bestFirst)
    .slice(0, EXPANDED);
  const pool = new Map(
    seeds
      .filter((row) => !scope.personIds || scope.personIds.includes(row.sender_id ?? ""))
      .map((row) => [row.id, row]),
  );
  const links = expand(
    db,
    best.map(({ row }) => row),
    pool,
    scope,
  );
  const byConversation = Map.groupBy(seeds, ({ conversation_id }) => conversation_id);

  return [...pool.values()]
    .map((row) => {
      const sitting = (byConversation.get(row.conversation_id) ?? []).filter(
        ({ timestamp }) => Math.abs(timestamp - row.timestamp) <= SITTING,
      );
      return scored(row, (concept) => {
        const own = held(row, concept);
        let [near, around] = [0, 0];
        for (const [source, share] of links.get(row.id) ?? []) near = Math.max(near, share * held(source, concept));
        for (const source of sitting) if (source.id !== row.id) around += held(source, concept);
        return (
          Math.max(own, near) * (1 - CARRIED_IN_SITTING) +
          (CARRIED_IN_SITTING * (around + own)) / (around + own + 0.7) +
          0 * Math.min(own, near)
        );
      });
    })
    .sort(bestFirst);
}
