// The built-in reader: Teams' own IndexedDB files, read in place and never written.
import { FormatError } from "../chromium/cursor.ts";
import type { IndexedDbReader } from "../chromium/indexeddb.ts";
import { openLevelDb } from "../chromium/leveldb/reader.ts";
import { describeError, systemCode, TeamsError } from "../errors.ts";
import { discoverInstalledStores, discoverStoresBelow } from "./discovery.ts";
import type { Batch, Source, TeamsExtractor } from "./extractor.ts";
import { readTeamsStores } from "./teams/read-stores.ts";

function unreadable(source: Source, error: unknown): unknown {
  if (error instanceof FormatError && error.reason === "changing") {
    return new TeamsError("busy", `Teams keeps rewriting ${source.path}.`, "Try again in a minute.");
  }
  if (!(error instanceof FormatError) && !systemCode(error)) return error;
  return new TeamsError(
    "not_ready",
    `The cache at ${source.path} cannot be read: ${describeError(error)}.`,
    "If this is a copy, copy the whole IndexedDB folder again. Otherwise start Teams once, which repairs it.",
  );
}

async function* read(source: Source, checkpoint: string | null): AsyncGenerator<Batch> {
  let reader: IndexedDbReader | undefined;
  try {
    reader = openLevelDb(source.path, checkpoint);
    yield* readTeamsStores(reader, source);
  } catch (error) {
    throw unreadable(source, error);
  } finally {
    reader?.close();
  }
}

export const cacheExtractor: TeamsExtractor = {
  name: "cache",
  // Raising this has every cache read in full once more, which is how a better mapping reaches old messages.
  version: "1",
  fidelity: 3,
  discover: (host, from) => (from === undefined ? discoverInstalledStores(host) : discoverStoresBelow(from)),
  read,
};
