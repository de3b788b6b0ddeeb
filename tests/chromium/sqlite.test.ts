// Chromium's SQLite backend, as the browser wrote it, whole and with one thing broken.
import { Database } from "bun:sqlite";
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { database } from "../../fixtures/builders/teams-records.ts";
import { fileNameOf } from "../../src/chromium/sqlite/files.ts";
import { openSqlite } from "../../src/chromium/sqlite/reader.ts";
import { isTeamsDatabase } from "../../src/extractors/teams/stores.ts";
import { Workspace, withCache } from "../support/workspace.ts";

const ORIGIN = "https_teams.microsoft.com_0";

function install(name, teams = new Workspace()) {
  const store = join(teams.installCache(name), ORIGIN);
  return { teams, store, chains: join(store, fileNameOf(database("replychain-manager"))) };
}

function edit(path, sql, ...values) {
  using db = new Database(path);
  db.run(sql, values);
}

function read(store, checkpoint = null, scratch = undefined) {
  const reader = openSqlite(store, checkpoint, { wanted: isTeamsDatabase, scratch });
  try {
    const values = reader.stores().flatMap((entry) => [...reader.records(entry)].map(({ value }) => value));
    const copies = scratch && readdirSync(scratch).map((name) => readFileSync(join(scratch, name)));
    return { values, copies, losses: reader.losses, checkpoint: reader.checkpoint() };
  } finally {
    reader.close();
  }
}

const everything = async (teams) => (await teams.json("recent", "--since", "all", "--limit", "1000")).messages;

test.each([
  ["sqlite-day-1", "day-1"],
  ["sqlite-day-2", "day-2"],
  ["migrated", "day-2"],
])("%s gives the same messages as LevelDB's %s", async (name, twin) => {
  const messages = await everything(await withCache(name));
  expect(messages.length).toBeGreaterThan(150);
  expect(messages).toEqual(await everything(await withCache(twin)));
});

test("nothing in Teams' folder changes, a dry run and doctor create nothing, and no copy is left", async () => {
  const { teams, store } = install("sqlite-day-1");
  const listing = () => readdirSync(store).map((name) => [name, statSync(join(store, name)).mtimeMs]);
  const before = listing();
  expect(before.some(([name]) => name.endsWith("-wal"))).toBe(true);
  expect((await teams.json("ingest", "--dry-run")).added).toBe(163);
  expect((await teams.json("doctor")).sources).toMatchObject([{ format: "sqlite", readable: true }]);
  expect(readdirSync(teams.folder)).toEqual(["local"]);

  mkdirSync(join(teams.home, "tmp", "ingest"), { recursive: true });
  writeFileSync(join(teams.home, "tmp", "ingest", "left by a kill"), "");
  expect(await teams.json("ingest")).toMatchObject({ added: 163, losses: {} });
  expect(existsSync(join(teams.home, "tmp", "ingest"))).toBe(false);
  expect(listing()).toEqual(before);
});

test("the sign-in database and the drafts are never copied", () => {
  const { teams, store } = install("sqlite-day-1");
  const { copies } = read(store, null, join(teams.folder, "scratch"));
  expect(copies).toHaveLength(4);
  expect(copies.filter((bytes) => bytes.includes("decoy-sign-in"))).toEqual([]);
});

test("a migration and a wiped cache add no duplicates and remove nothing", async () => {
  const teams = await withCache("day-1");
  teams.installCache("migrated");
  expect(await teams.find("narwhal", "--max-age", "0")).toHaveLength(1);
  expect((await teams.json("doctor")).checks.filter(({ name }) => name === "Last ingest")).toHaveLength(1);
  for (const wiped of ["sqlite-day-1", "sqlite-day-2", "day-1"]) {
    teams.installCache(wiped);
    expect(await teams.json("ingest")).toMatchObject({ added: 0, updated: 0 });
  }
  expect((await teams.json("doctor")).archive.messages).toBe(164);
});

test("a later day is picked up, and an unchanged store is not decoded", async () => {
  const teams = await withCache("sqlite-day-1");
  expect(await teams.json("ingest")).toMatchObject({ added: 0, updated: 0, unchanged: 163 });
  const { store } = install("sqlite-day-2", teams);
  expect(await teams.json("ingest")).toMatchObject({ added: 1, updated: 2 });
  expect(read(store, read(store).checkpoint).values).toEqual([]);
});

test("only the changed group of rows is decoded, even if a row id is reused", () => {
  const { store, chains } = install("sqlite-day-2");
  const copyRow = (id, from) =>
    edit(
      chains,
      "INSERT OR REPLACE INTO records SELECT ?, object_store_id, compression_type, x'ff', value FROM records WHERE row_id = ?",
      id,
      from,
    );
  copyRow(1000, 1);
  const { checkpoint } = read(store);
  copyRow(1000, 2);
  expect(read(store, checkpoint).values).toHaveLength(1);
});

test("a log cut anywhere gives a committed state and no loss", () => {
  const { store, chains } = install("sqlite-day-1");
  const log = readFileSync(`${chains}-wal`);
  const counts = new Set();
  for (let length = 0; length < log.length + 9001; length += 9001) {
    writeFileSync(`${chains}-wal`, log.subarray(0, length));
    const { values, losses } = read(store);
    expect(losses).toEqual({});
    counts.add(values.length);
  }
  expect(counts.size).toBeGreaterThan(1);
  expect(counts.size).toBeLessThan(5);
});

test("a flipped bit in the log is reported and tried again", () => {
  const { store, chains } = install("sqlite-day-1");
  const log = readFileSync(`${chains}-wal`);
  writeFileSync(`${chains}-wal`, log.with(-100, log.at(-100) ^ 1));
  const damaged = read(store);
  expect(damaged.losses).toEqual({ log_checksum: 1 });
  writeFileSync(`${chains}-wal`, log);
  expect(read(store, damaged.checkpoint).values.length).toBeGreaterThan(0);
});

test.each([
  ["x''", "record_empty"],
  ["x'00010203'", "record_undecodable"],
])("the value %s costs only its record, and is tried again", (value, reason) => {
  const { store, chains } = install("sqlite-day-2");
  const whole = read(store).values.length;
  edit(chains, `UPDATE records SET value = ${value} WHERE row_id = 1`);
  const first = read(store);
  expect([first.values.length, first.losses]).toEqual([whole - 1, { [reason]: 1 }]);
  expect(read(store, first.checkpoint).losses).toEqual({ [reason]: 1 });
});

test("a zeroed page costs only its rows", () => {
  const { store, chains } = install("sqlite-day-2");
  const whole = read(store).values.length;
  const db = new Database(chains);
  const { pageno, ncell } = db.query("SELECT * FROM dbstat WHERE name = 'records' AND pagetype = 'leaf'").all()[1];
  db.close(true);
  writeFileSync(chains, readFileSync(chains).fill(0, (pageno - 1) * 4096, pageno * 4096));
  const { values, losses } = read(store);
  expect(Object.keys(losses)).toEqual(["page_damaged"]);
  expect(values).toHaveLength(whole - ncell);
});

test("a migrated store without its blob files loses only those threads, until they are back", async () => {
  const { teams, chains } = install("migrated");
  rmSync(`${chains}_`, { recursive: true });
  expect(await teams.json("ingest")).toMatchObject({ added: 93, losses: { blob_missing: 1 } });
  install("migrated", teams);
  expect(await teams.json("ingest")).toMatchObject({ added: 70, losses: {} });
});

test("a database file that is garbage is counted, and the others are read", async () => {
  const { teams, store } = install("sqlite-day-2");
  writeFileSync(join(store, fileNameOf(database("profiles"))), Buffer.alloc(20_000, 7));
  expect(await teams.json("ingest")).toMatchObject({ added: 163, losses: { database_unreadable: 1 } });
});

test("tables that Chromium has renamed are an unknown layout", async () => {
  const { teams, chains } = install("sqlite-day-2");
  edit(chains, "ALTER TABLE records RENAME TO rows2");
  expect(await teams.run("ingest")).toMatchObject({ code: 3, stderr: expect.stringContaining("teams inspect") });
});
