// The caches that the benchmark reads, written by real Chromium. One that is already in the folder is used as it is.
import { randomBytes } from "node:crypto";
import { existsSync, readdirSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { makeCache } from "../../../fixtures/builders/make-cache.ts";
import { makeScenario } from "../../../fixtures/builders/make-scenario.ts";

export const NEW_MESSAGES = 100;
const HISTORY = { seed: 1, accounts: 1, longThreads: [60, 120, 400, 1500] };
/** LevelDB compacts after four logs of 4 MB. */
const FILLER_RECORDS = 2500;
const FILLER_BYTES = 6000;

/** The LevelDB folder inside a cache. */
export function storeIn(cache) {
  return join(
    cache,
    readdirSync(cache, { recursive: true }).find((path) => path.endsWith(".indexeddb.leveldb")),
  );
}

/** Teams' other databases share the store, and their writes set off compactions too. */
function writeFiller(file, records) {
  const line = (_, key) =>
    JSON.stringify({ db: "telemetry", store: "events", key, value: randomBytes(FILLER_BYTES).toString("base64") });
  writeFileSync(file, `${Array.from({ length: records }, line).join("\n")}\n`);
}

/** Each day is written into the browser profile of the day before. */
async function buildDays(folder, days) {
  const caches = Object.fromEntries(Object.keys(days).map((name) => [name, join(folder, name)]));
  if (Object.values(caches).every(existsSync)) return caches;
  const work = join(folder, "unfinished");
  rmSync(folder, { recursive: true, force: true });
  for (const [name, writeScenario] of Object.entries(days)) {
    console.log(`Chromium is writing ${caches[name]}`);
    const scenario = join(work, "scenario.jsonl");
    writeScenario(work, scenario);
    await makeCache({ scenario, outDir: join(work, name), profile: join(work, "profile") });
    renameSync(join(work, name), caches[name]);
  }
  rmSync(work, { recursive: true });
  return caches;
}

/** `first` holds the history, `appended` 100 more messages in its log, and `compacted` the same in rewritten tables. */
export function standardCaches(folder, messages) {
  const laterDay = { add: NEW_MESSAGES, edit: 0, remove: 0, evictPercent: 0 };
  return buildDays(join(folder, String(messages)), {
    written: (work) => makeScenario(work, { ...HISTORY, messages }),
    // Chromium can quit with compactions still due. A short session lets it finish them.
    first: (_, scenario) => writeFiller(scenario, 1),
    appended: (work) => makeScenario(work, { ...HISTORY, messages, laterDay }),
    compacted: (_, scenario) => writeFiller(scenario, FILLER_RECORDS),
  });
}

export async function largeCache(folder, messages) {
  const days = { first: (work) => makeScenario(work, { ...HISTORY, messages }) };
  return (await buildDays(join(folder, String(messages)), days)).first;
}
