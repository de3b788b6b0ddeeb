import { z } from "zod";
import { ENGINE_NAMES } from "../../config/digest.ts";
import { isReplayDue, replayBuiltin } from "../../digest/replay.ts";
import { withLock } from "../../store/lock.ts";
import { counted } from "../../text/numbers.ts";
import { MINUTE } from "../../time.ts";
import type { Context } from "../context.ts";

export const engineField = z
  .enum(ENGINE_NAMES)
  .optional()
  .describe("What reads the messages; the default is the digest.engine setting");

/** Has the built-in engine read whatever is new or changed. Call it before reading the ledger. */
export async function updateLedger({ archive, home, clock, reporter }: Context): Promise<void> {
  if (!isReplayDue(archive, clock.zone)) return;
  await withLock(home, "digest", MINUTE, () =>
    replayBuiltin(archive, clock.zone, clock.now, (read) =>
      reporter.progress(`Read ${counted(read, "message")}`, null),
    ),
  );
}
