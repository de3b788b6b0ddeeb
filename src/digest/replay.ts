// Brings the built-in engine's part of the ledger up to date. It reads messages strictly in the order they were sent,
// so when one arrives late, or is edited or deleted, it reads again from that moment. The result then never depends
// on when it ran. Events that still follow are kept and the others retracted.
import { z } from "zod";
import { shortHash } from "../ids.ts";
import { buildPack } from "../retrieval/pack.ts";
import { type Archive, readMeta, transaction, withEverythingVisible, writeMeta } from "../store/database.ts";
import { appendEvents, earliestChange, pageOfMessages, retractOthers } from "../store/ledger.ts";
import { latestRevision } from "../store/message-rows.ts";
import { listPeople, type Person } from "../store/people.ts";
import { readCoverage } from "../store/statistics.ts";
import { DAY } from "../time.ts";
import { builtinEngine, CONTEXT_MESSAGES, ENGINE_VERSION, MEMORY } from "./engines/builtin/index.ts";
import { Grounder } from "./grounding.ts";
import { readItems, toEventRow } from "./ledger/read.ts";

const PROGRESS_KEY = "builtin_progress";
const PAGE = 10_000;
const BUDGET = { messages: Number.POSITIVE_INFINITY, tokens: Number.POSITIVE_INFINITY, context: CONTEXT_MESSAGES };
/** A newly known name can be the owner of something asked shortly before. */
const NEW_NAME_LOOKBACK = 14 * DAY;

const ProgressSchema = z.object({
  /** The engine's version and the time zone: a change to either changes every result. */
  rules: z.string(),
  names: z.string(),
  revision: z.number(),
  /** Where an interrupted run stopped. */
  resumeAt: z.number().nullable(),
});
type Progress = z.infer<typeof ProgressSchema>;

function startOfWork(db: Archive, goal: Progress): number | null {
  const done = ProgressSchema.safeParse(JSON.parse(String(readMeta(db, PROGRESS_KEY)))).data;
  if (done?.rules !== goal.rules) return 0;
  const latest = Date.parse(readCoverage(db).latest ?? "") || 0;
  const starts = [
    done.resumeAt,
    earliestChange(db, done.revision),
    done.names === goal.names ? null : latest - NEW_NAME_LOOKBACK,
  ];
  const known = starts.filter((start) => start !== null);
  return known.length > 0 ? Math.min(...known) : null;
}

function goalOf(db: Archive, people: Person[], zone: string): Progress {
  const names = shortHash(JSON.stringify(people.map(({ id, display_name, aliases }) => [id, display_name, aliases])));
  return { rules: `${ENGINE_VERSION} ${zone}`, names, revision: latestRevision(db), resumeAt: null };
}

export function isReplayDue(db: Archive, zone: string): boolean {
  return startOfWork(db, goalOf(db, listPeople(db), zone)) !== null;
}

/** Has the next update read every message again, for when messages or events were removed. */
export function forgetReplayProgress(db: Archive): void {
  writeMeta(db, PROGRESS_KEY, "null");
}

/** Returns how many messages it read. */
export function replayBuiltin(
  db: Archive,
  zone: string,
  now: number,
  onProgress?: (messages: number) => void,
): Promise<number> {
  return withEverythingVisible(db, async () => {
    const people = listPeople(db);
    const goal = goalOf(db, people, zone);
    let from = startOfWork(db, goal);
    if (from === null) return 0;
    let items = readItems(db, { source: builtinEngine.name, period: { since: from - MEMORY }, before: from });
    let read = 0;
    while (from !== null) {
      const start: number = from;
      const { messages, next } = pageOfMessages(db, start, PAGE);
      const input = { pack: buildPack(db, messages, BUDGET), items, people, zone };
      const grounder = new Grounder(input, builtinEngine.name);
      const claims = await builtinEngine.extract(input);
      const events = claims
        .map((claim) => grounder.accept(claim))
        .flatMap((event) => (typeof event === "string" ? [] : toEventRow(event)));
      transaction(db, () => {
        retractOthers(db, builtinEngine.name, [start, next], events, now);
        appendEvents(db, events, now);
        writeMeta(db, PROGRESS_KEY, JSON.stringify({ ...goal, resumeAt: next }));
      });
      items = [...grounder.items.values()].filter(({ updated_at }) => updated_at >= (next ?? 0) - MEMORY);
      read += messages.length;
      onProgress?.(read);
      from = next;
    }
    return read;
  });
}
