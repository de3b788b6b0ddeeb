// A digest's summary by a model. The reply is kept, so the same items are never paid for twice.
import { existsSync, mkdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import type { ModelClient, ModelRequest } from "../../digest/engines/model/client.ts";
import {
  type GroundedSummary,
  groundSummary,
  type SummaryReply,
  summaryRequest,
} from "../../digest/engines/model/summary.ts";
import { decodeReply } from "../../digest/engines/model/wire.ts";
import { type Item, isClosed } from "../../digest/ledger/item.ts";
import { type ItemScope, isOwnedBy, selectItems } from "../../digest/present.ts";
import { TeamsError } from "../../errors.ts";
import { shortHash } from "../../ids.ts";
import type { Language } from "../../model.ts";
import { listFolder } from "../../platform/paths.ts";
import { myIds } from "../../store/people.ts";
import { counted } from "../../text/numbers.ts";
import { withoutBarred } from "../barred.ts";
import type { Context } from "../context.ts";

const REPLIES_KEPT = 50;

export interface SummaryCall {
  request: ModelRequest<SummaryReply>;
  path: string;
  /** The reply from an earlier run. */
  kept: SummaryReply | null;
}

/** Null if there is nothing to summarise. Call it inside `withoutBarred`. */
export function summaryCall(
  context: Context,
  engine: string,
  scope: ItemScope,
  language: Language,
): SummaryCall | null {
  const me = myIds(context.archive);
  const weight = (item: Item): number =>
    2 * Number(item.status === "reversed" || !isClosed(item.status)) +
    Number(isOwnedBy(item, me) || item.kind === "blocker" || item.kind === "decision");
  const items = selectItems(context.archive, scope).sort((a, b) => weight(b) - weight(a));
  if (items.length === 0) return null;
  const request = summaryRequest(items, me, language, context.settings.get("models.pack_tokens"));
  const key = shortHash(JSON.stringify([engine, request.system, request.payload]));
  const path = join(context.home, "llm", "summaries", `${key}.json`);
  const saved = decodeReply(existsSync(path) ? readFileSync(path, "utf8") : "", request.schema);
  return { request, path, kept: "value" in saved ? saved.value : null };
}

function keep(path: string, reply: SummaryReply): void {
  const folder = dirname(path);
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  const earlier = listFolder(folder).map(({ name }) => join(folder, name));
  earlier.sort((a, b) => statSync(b).mtimeMs - statSync(a).mtimeMs);
  for (const old of earlier.slice(REPLIES_KEPT - 1)) rmSync(old, { force: true });
  writeFileSync(path, JSON.stringify(reply));
}

/** Null when the built-in summary should stand. */
export async function summarise(
  context: Context,
  client: ModelClient,
  scope: ItemScope,
  language: Language,
): Promise<GroundedSummary | null> {
  const call = await withoutBarred(context, () => summaryCall(context, client.name, scope, language));
  if (!call) return null;
  try {
    if (!call.kept) context.reporter.progress(`${client.name} is writing the summary`, null);
    const reply = call.kept ?? (await client.ask(call.request));
    if (!call.kept) keep(call.path, reply);
    const summary = groundSummary(reply, call.request.messageIds);
    if (!summary) context.warn(`Dropped the summary by ${client.name}, which did not cite the messages it was given.`);
    else if (summary.dropped > 0)
      context.warn(`Dropped ${counted(summary.dropped, "topic")} by ${client.name} without real evidence.`);
    return summary;
  } catch (error) {
    if (!(error instanceof TeamsError)) throw error;
    context.warn(`${error.message} The built-in summary is shown. ${error.fix}`);
    return null;
  }
}
