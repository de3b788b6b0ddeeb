// What a scheduled run does, in order. A step that fails does not stop the next.

import { TeamsError } from "../../errors.ts";
import { findSources } from "../../extractors/registry.ts";
import { counted, grouped } from "../../text/numbers.ts";
import { DAY, MINUTE } from "../../time.ts";
import { ingestIntoArchive } from "../archive/ingest.ts";
import { describeLosses } from "../archive/losses.ts";
import { indexAttachments } from "../attachments/index-files.ts";
import type { Context } from "../context.ts";
import { updateWithEngine } from "../ledger/update.ts";
import { reportIfDue } from "./report-step.ts";

/** Returns one line for the log, without chat text, or null if it had nothing to do. It throws to fail. */
type Step = (context: Context) => Promise<string | null>;

const INGEST_WAIT_MS = 10 * MINUTE;
const MODEL_LOOKBACK = 7 * DAY;

async function ingest(context: Context): Promise<string> {
  const report = await ingestIntoArchive(findSources(context.host, "auto"), context, { waitMs: INGEST_WAIT_MS });
  const error = report.sources.find((source) => source.error)?.error;
  if (error) throw new TeamsError("failed", error.message, error.fix);
  return [`${grouped(report.added)} added, ${grouped(report.updated)} updated`, ...describeLosses(report.losses)].join(
    ". ",
  );
}

async function ledger(context: Context): Promise<string> {
  const engine = context.settings.get("schedule.engine");
  const warned = context.warnings.length;
  const run = await updateWithEngine(context, { since: context.clock.now - MODEL_LOOKBACK }, engine);
  if (run?.failed)
    throw new TeamsError(
      "failed",
      context.warnings.slice(warned).join(" "),
      `Try \`teams digest --engine ${engine}\`.`,
    );
  return run ? `${engine} read ${counted(run.read, "message")}, ${grouped(run.pending)} left` : "up to date (builtin)";
}

async function attachments(context: Context): Promise<string> {
  return `${counted((await indexAttachments(context)).read, "file")} read`;
}

export const STEPS: [name: string, step: Step][] = [
  ["ingest", ingest],
  ["ledger", ledger],
  ["report", reportIfDue],
  ["attachments", attachments],
];
