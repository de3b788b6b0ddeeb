// Reads keys across the tables and logs of one LevelDB. For each key the highest sequence number wins.
import { FormatError } from "../cursor.ts";
import type { LiveFiles } from "./files.ts";
import { compareRecordKeys, type Prefix, prefixRange } from "./keys.ts";
import { type Entry, readLog, readWriteBatch } from "./log.ts";
import type { TableInfo } from "./manifest.ts";
import { type KeyRange, Table } from "./table.ts";

interface LiveTable {
  name: string;
  info: TableInfo;
  table: Table;
}

function* concatenate(tables: LiveTable[], range: KeyRange): Generator<Entry> {
  for (const { table } of tables) yield* table.entries(range);
}

/** Merges sorted runs, holding one entry of each in memory. Yields each key once, deletion markers included. */
function* mergeNewest(runs: Iterator<Entry>[]): Generator<Entry> {
  const heads = runs.map((run): Entry | undefined => run.next().value);
  for (;;) {
    let best: Entry | undefined;
    for (const head of heads) {
      if (!head) continue;
      if (!best || (compareRecordKeys(head.key, best.key) || best.sequence - head.sequence) < 0) best = head;
    }
    if (!best) return;
    yield best;
    for (const [index, run] of runs.entries()) {
      while (heads[index]?.key.equals(best.key)) heads[index] = run.next().value;
    }
  }
}

export class Snapshot {
  private readonly tables: LiveTable[];
  private readonly logged: Entry[] = [];
  readonly lastSequence: number;

  constructor(files: LiveFiles, logs: Buffer[], onDamage: (reason: string) => void) {
    this.tables = files.tables.map(({ name, info, handle, size }) => ({
      name,
      info,
      table: new Table(handle, size, onDamage),
    }));
    for (const log of logs) {
      for (const record of readLog(log, () => onDamage("log_checksum"))) {
        try {
          for (const entry of readWriteBatch(record)) this.logged.push(entry);
        } catch (error) {
          if (!(error instanceof FormatError)) throw error;
          onDamage("log_undecodable");
        }
      }
    }
    this.lastSequence = Math.max(files.lastSequence, this.logged.at(-1)?.sequence ?? 0);
  }

  /** The live entries of a small range, in no order, by their key as a Latin-1 string. */
  collect(range: KeyRange): Map<string, Entry> {
    const newest = new Map<string, Entry>();
    const consider = (entry: Entry): void => {
      const name = entry.key.toString("latin1");
      if (entry.sequence >= (newest.get(name)?.sequence ?? 0)) newest.set(name, entry);
    };
    for (const entry of concatenate(this.overlapping(range), range)) consider(entry);
    for (const entry of this.logged) if (range(entry.key) === 0) consider(entry);
    for (const [name, entry] of newest) if (entry.value === null) newest.delete(name);
    return newest;
  }

  /** Streams an object store's newest entries in key order, without the tables named in `skipped`. */
  scan(prefix: Prefix, skipped: ReadonlySet<string>): Generator<Entry> {
    const range = prefixRange(prefix);
    const logged = this.logged
      .filter((entry) => range(entry.key) === 0)
      .sort((a, b) => compareRecordKeys(a.key, b.key) || b.sequence - a.sequence);
    const tables = this.overlapping(range).filter(({ name }) => !skipped.has(name));
    // Tables of level 0 can overlap. Those of any other level cannot, so they form one sorted run.
    const runs = Map.groupBy(tables, ({ info }) => info.level || -info.number);
    const byFirstKey = ({ info: a }: LiveTable, { info: b }: LiveTable): number =>
      range(a.smallest) < 0 ? -1 : range(b.smallest) < 0 ? 1 : compareRecordKeys(a.smallest, b.smallest);
    return mergeNewest([logged.values(), ...runs.values().map((run) => concatenate(run.sort(byFirstKey), range))]);
  }

  /** The share of the tables outside `skipped` that has been read. */
  shareRead(skipped: ReadonlySet<string>): number {
    let [read, size] = [0, 0];
    for (const { name, table } of this.tables) {
      if (skipped.has(name)) continue;
      read += table.bytesRead;
      size += table.size;
    }
    return size === 0 ? 1 : Math.min(1, read / size);
  }

  private overlapping(range: KeyRange): LiveTable[] {
    return this.tables.filter(({ info }) => range(info.smallest) <= 0 && range(info.largest) >= 0);
  }
}
