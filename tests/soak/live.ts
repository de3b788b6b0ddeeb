// Ingests the folder of a running Chromium, which adds, edits, evicts, rolls back and compacts all the while.
import { Database } from "bun:sqlite";
import assert from "node:assert/strict";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { launchBrowser, serveScenario } from "../../fixtures/builders/make-cache.ts";
import { chain, evict, message, START } from "../../fixtures/builders/teams-records.ts";

/** Bounds the cache when ingests are slow. */
const TRANSACTIONS_PER_INGEST = 12;

/** What Teams would do, and what it has done so far. Message `n` in its version `v` says "n v". */
class Writer {
  sent = [];
  committed = [];
  /** Messages below this number are in the archive, so Teams may drop them. */
  archived = 0;
  evicted = 0;
  counts = { transactions: 0, rolledBack: 0 };
  allowance = 1;
  stopped = false;

  constructor(random) {
    this.random = random;
  }

  /** The ballast fills logs quickly, and the largest goes to a blob file. */
  #put(number, version, text = `${number} ${version}`, size = this.random.below(40) === 0 ? 100_000 : 3000) {
    const ballast = this.random.bytes(size).toString("base64");
    return chain([message(number, text, { version: String(START + number * 1000 + version), ballast })]);
  }

  #changes() {
    const { random, sent } = this;
    const numbers = new Set(random.some(20, () => this.archived + random.below(sent.length - this.archived + 1)));
    for (let added = 0; added < 10; added++) numbers.add(sent.length + added);
    const lines = [...numbers].map((number) => {
      sent[number] = (sent[number] ?? 0) + 1;
      return this.#put(number, sent[number]);
    });
    while (this.evicted < this.archived) lines.push(evict(this.#put(this.evicted++, 0, "", 0)));
    return lines;
  }

  /** Large enough that Chromium writes it to disk before it is rolled back. */
  #phantoms() {
    this.counts.rolledBack++;
    const first = Math.max(0, this.sent.length - 25);
    return Array.from({ length: 50 }, (_, at) => ({ ...this.#put(first + at, 999, "phantom", 30_000), abort: true }));
  }

  /** Chromium asks for the next batch only when the last has been committed. */
  async *batches() {
    while (!this.stopped) {
      await Bun.sleep(10);
      if (this.allowance <= 0) continue;
      this.allowance--;
      const lines = ++this.counts.transactions % 10 === 0 ? this.#phantoms() : this.#changes();
      yield lines.map((line) => JSON.stringify(line));
      this.committed = [...this.sent];
    }
  }
}

/** Fails on any text that was never committed. Returns each message's version, by its number. */
function versionsIn(home, writer) {
  using db = new Database(join(home, "teams.db"));
  const versions = [];
  for (const { text, timestamp } of db.query("SELECT text, timestamp FROM messages").all()) {
    const [number, version] = text.split(" ").map(Number);
    assert.ok(timestamp === START + number * 1000 && version <= writer.sent[number], `phantom: ${text}`);
    versions[number] = version;
  }
  assert.deepEqual(db.query("SELECT text FROM message_revisions WHERE text = 'phantom'").all(), []);
  return versions;
}

async function ingestRepeatedly(machine, home, store, writer, ingests) {
  const counts = { ingests, duringWrites: 0, withLosses: 0, losses: {} };
  const tables = new Set();
  for (let round = 0; round < ingests; round++) {
    const [before, transactions] = [writer.committed, writer.counts.transactions];
    writer.allowance = TRANSACTIONS_PER_INGEST;
    const { losses } = await machine.json(home, "ingest", "--from", store);
    if (writer.counts.transactions > transactions + 1) counts.duringWrites++;
    for (const name of readdirSync(store)) if (name.endsWith(".ldb")) tables.add(name);
    const versions = versionsIn(machine.path(home), writer);
    const behind = before.findIndex((version, number) => !(versions[number] >= version));
    if (Object.keys(losses).length === 0) assert.equal(behind, -1, "a committed message was missed in silence");
    else counts.withLosses++;
    for (const [reason, count] of Object.entries(losses)) counts.losses[reason] = (counts.losses[reason] ?? 0) + count;
    const settled = before.findIndex((_, number) => versions[number] !== writer.sent[number]);
    writer.archived = Math.max(writer.archived, Math.min(settled < 0 ? before.length : settled, before.length >> 1));
  }
  return { ...counts, tablesCompacted: [...tables].filter((name) => !existsSync(join(store, name))).length };
}

export async function ingestWhileWriting(machine, backend, ingests, random) {
  const [home, profile] = [`live-${backend}`, machine.path(`browser-${backend}`)];
  const writer = new Writer(random);
  const site = serveScenario(writer.batches(), 0, false);
  const ending = backend === "leveldb" ? ".indexeddb.leveldb" : "";
  const store = join(profile, "Default", "IndexedDB", `http_127.0.0.1_${site.port}${ending}`);
  const browser = launchBrowser(profile, backend, site.url);
  const work = async () => {
    while (writer.committed.length === 0 && !writer.stopped) await Bun.sleep(50);
    const counts = await ingestRepeatedly(machine, home, store, writer, ingests);
    writer.stopped = true;
    return counts;
  };
  try {
    // `written` rejects if any of Chromium's transactions fails.
    const [counts] = await Promise.all([work(), site.written]);
    assert.deepEqual((await machine.json(home, "ingest", "--from", store)).losses, {});
    assert.deepEqual(versionsIn(machine.path(home), writer), writer.sent);
    await browser.quit();
    assert.equal(await browser.exited, 0);
    if (backend === "leveldb") assert.doesNotMatch(readFileSync(join(store, "LOG"), "utf8"), /error|corrupt/i);
    const left = await machine.json(`${home}-fresh`, "ingest", "--from", store);
    assert.deepEqual([left.added, left.losses], [writer.sent.length - writer.evicted, {}]);
    return { ...counts, ...writer.counts, messages: writer.sent.length, evicted: writer.evicted };
  } finally {
    writer.stopped = true;
    await browser.quit();
    await site.stop();
  }
}
