// IndexedDB on the SQLite backend. Row ids are reused, so they cannot say what is new. Instead a file whose stamp is
// unchanged is skipped, and in any other only the groups of rows whose hash has changed are decoded.
import { basename, join } from "node:path";
import { z } from "zod";
import { isDamage, systemCode } from "../../errors.ts";
import { addLoss, type Losses } from "../../model.ts";
import { listFolder } from "../../platform/paths.ts";
import { decodeRecord, type IndexedDbReader, type ObjectStore, type StoredRecord } from "../indexeddb.ts";
import type { Shape } from "../v8.ts";
import { copyDatabase, DATABASE_FILE, identify, type PrivateCopy } from "./files.ts";
import { decodeRow, listStores, type Row, rowGroups } from "./records.ts";

const FileSchema = z.object({
  /** Empty if something in the file is to be tried again. */
  stamp: z.string(),
  stores: z.record(z.string(), z.number()),
  /** By store id and group number. */
  hashes: z.record(z.string(), z.string()),
});
const CheckpointSchema = z.object({ files: z.record(z.string(), FileSchema) });
type FileState = z.infer<typeof FileSchema>;

export interface SqliteOptions {
  /** Other databases are never copied. Each is listed as one store with no name. */
  wanted(database: string): boolean;
  /** Where copies go. Without it they are made in memory. */
  scratch?: string;
}

interface OpenStore {
  path: string;
  id: number;
  copy: PrivateCopy;
  state: FileState;
}

function hashOf(rows: Row[]): string {
  let hash = 0n;
  for (const { id, value } of rows) hash = Bun.hash.xxHash64(value ?? "", BigInt.asUintN(64, hash + BigInt(id)));
  return hash.toString(36);
}

class SqliteReader implements IndexedDbReader {
  readonly losses: Losses = {};
  private readonly previous: Record<string, FileState>;
  private readonly current: Record<string, FileState> = {};
  private readonly opened = new Map<ObjectStore, OpenStore>();
  private readonly copies: PrivateCopy[] = [];
  private skipped = false;
  private share = 0;

  constructor(
    private readonly folder: string,
    checkpoint: string | null,
    private readonly options: SqliteOptions,
  ) {
    this.previous = CheckpointSchema.safeParse(JSON.parse(checkpoint ?? "null")).data?.files ?? {};
  }

  get complete(): boolean {
    return !this.skipped;
  }

  stores(): ObjectStore[] {
    return listFolder(this.folder).flatMap(({ name }) => {
      try {
        return DATABASE_FILE.test(name) ? this.storesOf(join(this.folder, name)) : [];
      } catch (error) {
        // A database that was deleted since the folder was listed is no loss.
        if (systemCode(error) === "ENOENT") return [];
        if (!isDamage(error)) throw error;
        addLoss(this.losses, "database_unreadable");
        return [];
      }
    });
  }

  *records(store: ObjectStore, shape?: Shape): Generator<StoredRecord> {
    const opened = this.opened.get(store);
    if (!opened) return;
    const { path, id, copy, state } = opened;
    const before = this.previous[basename(path)]?.hashes;
    for (const { number, rows, damaged, progress } of rowGroups(copy.db, id)) {
      const key = `${id}/${number}`;
      const reject = (reason: string): void => {
        addLoss(this.losses, reason);
        state.stamp = "";
        delete state.hashes[key];
      };
      this.share = progress;
      if (rows.length > 0) state.hashes[key] = hashOf(rows);
      if (damaged) reject("page_damaged");
      if (before?.[key] !== undefined && before[key] === state.hashes[key]) {
        this.skipped = true;
        continue;
      }
      for (const row of rows) {
        const record = decodeRecord(() => decodeRow(copy.db, path, row, shape), reject);
        if (record) yield record;
      }
    }
  }

  progress(): number {
    return this.share;
  }

  checkpoint(): string {
    return JSON.stringify({ files: this.current });
  }

  close(): void {
    for (const copy of this.copies.splice(0)) copy.remove();
  }

  private storesOf(path: string): ObjectStore[] {
    const file = identify(path);
    if (!file) return [];
    const { name: database, stamp } = file;
    if (database === null) {
      addLoss(this.losses, "database_unreadable");
      return [];
    }
    if (!this.options.wanted(database)) return [{ database, name: "" }];
    const known = this.previous[basename(path)];
    if (known?.stamp === stamp) {
      this.skipped = true;
      this.current[basename(path)] = known;
      return Object.keys(known.stores).map((name) => ({ database, name }));
    }
    const copy = copyDatabase(path, this.options.scratch);
    this.copies.push(copy);
    if (copy.logDamaged) addLoss(this.losses, "log_checksum");
    const state = { stamp: copy.logDamaged ? "" : stamp, stores: listStores(copy.db), hashes: {} };
    this.current[basename(path)] = state;
    return Object.entries(state.stores).map(([name, id]) => {
      const store = { database, name };
      this.opened.set(store, { path, id, copy, state });
      return store;
    });
  }
}

export function openSqlite(folder: string, checkpoint: string | null, options: SqliteOptions): IndexedDbReader {
  return new SqliteReader(folder, checkpoint, options);
}
