import { z } from "zod";
import { ENGINE_NAMES, type EngineName } from "../../config/digest.ts";
import type { ItemScope } from "../../digest/present.ts";
import { reviewReadings } from "../../digest/readings.ts";
import { isReplayDue, replayBuiltin } from "../../digest/replay.ts";
import { withLock } from "../../store/lock.ts";
import { counted } from "../../text/numbers.ts";
import { MINUTE } from "../../time.ts";
import type { Context } from "../context.ts";
import { modelFor } from "../models/client.ts";
import type { ModelRun } from "../models/read.ts";

export const engineField = z
  .enum(ENGINE_NAMES)
  .optional()
  .describe("What reads the messages; the default is the digest.engine setting");

/** Has the built-in engine read whatever is new or changed. Call it before reading the ledger. */
export async function updateLedger({ archive, home, clock, reporter }: Context): Promise<void> {
  await reviewReadings(archive, clock.now);
  if (!isReplayDue(archive, clock.zone)) return;
  await withLock(home, "digest", MINUTE, () =>
    replayBuiltin(archive, clock.zone, clock.now, (read) =>
      reporter.progress(`Read ${counted(read, "message")}`, null),
    ),
  );
}

/** `updateLedger`, and then the model, if the user has chosen one, reads what it has not yet read in the scope. */
export async function updateWithEngine(
  context: Context,
  scope: ItemScope,
  engine?: EngineName,
): Promise<ModelRun | null> {
  await updateLedger(context);
  const model = modelFor(context, engine);
  return model && (await import("../models/read.ts")).readPending(context, model, scope);
}
