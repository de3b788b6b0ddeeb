// Real Chromium's files, whole and with one thing broken.
import { copyFileSync, cpSync, readdirSync, readFileSync, rmSync, truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { Fingerprints } from "../../src/chromium/leveldb/fingerprints.ts";
import { openLevelDb } from "../../src/chromium/leveldb/reader.ts";
import { fixtureCache, STORE, scratchFolder } from "../support/workspace.ts";

function copyOf(name) {
  const folder = scratchFolder();
  cpSync(fixtureCache(name), folder, { recursive: true });
  const store = join(folder, STORE);
  return {
    store,
    file: (ending) =>
      join(
        store,
        readdirSync(store).find((entry) => entry.endsWith(ending)),
      ),
  };
}

function read(store, checkpoint = null) {
  const reader = openLevelDb(store, checkpoint);
  try {
    const chains = (reader.stores() ?? []).filter(({ database }) => database.startsWith("Teams:replychain-manager"));
    const texts = chains.flatMap((chain) =>
      [...reader.records(chain)].flatMap(({ value }) => Object.values(value.messageMap).map(({ content }) => content)),
    );
    return { texts, losses: reader.losses, checkpoint: reader.checkpoint() };
  } finally {
    reader.close();
  }
}

function flipByte(path, word) {
  const bytes = readFileSync(path);
  expect(bytes.includes(word)).toBe(true);
  bytes[bytes.indexOf(word)] ^= 1;
  writeFileSync(path, bytes);
}

const count = (texts, words) => texts.filter((text) => text.includes(words)).length;

test("reads plain, compressed and blob values, and the newest copy of each key", () => {
  const { texts, losses } = read(copyOf("day-2").store);
  const counts = ["compressed reply", "blob reply", "leaves at ten", "leaves at nine", "pelicans"].map((words) =>
    count(texts, words),
  );
  expect({ counts, losses }).toEqual({ counts: [60, 70, 1, 0, 0], losses: {} });
});

test("a log cut anywhere gives whole transactions, and the next read gives the rest", () => {
  const { store, file } = copyOf("transactions");
  const whole = readFileSync(file(".log"));
  const sizes = new Set();
  for (let length = 0; length <= whole.length + 36; length += 37) {
    writeFileSync(file(".log"), whole.subarray(0, length));
    const first = read(store);
    expect(first.losses).toEqual({});
    sizes.add(first.texts.length);
    writeFileSync(file(".log"), whole);
    const pairs = new Set([...first.texts, ...read(store, first.checkpoint).texts]);
    expect(pairs.size, `cut at ${length}`).toBe(3);
  }
  expect([...sizes]).toEqual([0, 2, 4, 6]);
});

test("an unchanged store is not read again, and a replaced one is read in full", () => {
  const { store } = copyOf("day-1");
  const { checkpoint } = read(store);
  expect(read(store, checkpoint).texts).toEqual([]);
  expect(read(copyOf("transactions").store, checkpoint).texts).toHaveLength(6);
});

describe("when no file of the last read is left", () => {
  const withoutFiles = (checkpoint) => JSON.stringify({ ...JSON.parse(checkpoint), tables: {}, logs: {} });

  test("the same records are not decoded again, except those in blob files", () => {
    const { store } = copyOf("day-2");
    const first = read(store);
    const { texts, checkpoint } = read(store, withoutFiles(first.checkpoint));
    expect([texts.length, count(texts, "blob reply")]).toEqual([70, 70]);
    expect(checkpoint).toBe(first.checkpoint);
  });

  test("every new or changed record is read", () => {
    const first = read(copyOf("day-1").store);
    const { store } = copyOf("day-2");
    const unseen = read(store).texts.filter((text) => !first.texts.includes(text));
    expect(unseen.length).toBeGreaterThan(1);
    expect(read(store, withoutFiles(first.checkpoint)).texts).toEqual(expect.arrayContaining(unseen));
  });

  test("a record that differs only in its content is read", () => {
    const entry = (value) => ({ key: Buffer.from("key"), sequence: 7, value: Buffer.from(value) });
    const of = (value) => {
      const fingerprints = new Fingerprints();
      fingerprints.add(entry(value));
      return new Fingerprints(fingerprints.save());
    };
    expect([of("nine").agreeOn(entry("nine"), of("nine")), of("five").agreeOn(entry("five"), of("nine"))]).toEqual([
      true,
      false,
    ]);
  });
});

test("a bad byte in a log costs its record, is reported, and is tried again", () => {
  const { store, file } = copyOf("day-1");
  flipByte(file(".log"), "pelicans");
  const damaged = read(store);
  expect(damaged.losses).toEqual({ log_checksum: 1 });
  expect([count(damaged.texts, "elicans"), count(damaged.texts, "blob reply")]).toEqual([0, 70]);
  flipByte(file(".log"), "qelicans");
  expect(count(read(store, damaged.checkpoint).texts, "pelicans")).toBe(1);
});

test("a flipped bit in a table is a checksum error, never a wrong word", () => {
  const { store, file } = copyOf("day-2");
  flipByte(file(".ldb"), "sign the manifest");
  const { texts, losses } = read(store);
  expect({ losses, found: count(texts, "rign the manifest") }).toEqual({ losses: { block_checksum: 1 }, found: 0 });
  expect(count(texts, "narwhal")).toBe(1);
});

test("a table that the MANIFEST does not list is ignored", () => {
  const { store, file } = copyOf("day-2");
  const stray = join(store, "000099.ldb");
  copyFileSync(file(".ldb"), stray);
  truncateSync(stray, 5000);
  expect(read(store).losses).toEqual({});
});

test("a missing blob is reported and read once it is back", () => {
  const { store } = copyOf("day-1");
  const blobs = store.replace(".leveldb", ".blob");
  rmSync(blobs, { recursive: true });
  const first = read(store);
  expect({ losses: first.losses, found: count(first.texts, "blob reply") }).toEqual({
    losses: { blob_missing: 1 },
    found: 0,
  });
  cpSync(join(fixtureCache("day-1"), STORE.replace(".leveldb", ".blob")), blobs, { recursive: true });
  expect(read(store, first.checkpoint).texts).toHaveLength(70);
});
