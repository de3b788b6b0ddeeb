// The tables of one database (database_connection.cc), read from a private copy.
import type { Database } from "bun:sqlite";
import { join } from "node:path";
import { zstdDecompressSync } from "node:zlib";
import { isDamage, systemCode } from "../../errors.ts";
import { readBlobFile } from "../blob-file.ts";
import { FormatError, MAX_VALUE_BYTES } from "../cursor.ts";
import { uncompressSnappy } from "../snappy.ts";
import type { Shape } from "../v8.ts";
import { decodeValue } from "../value.ts";

/** Rows are read, compared and given up on in groups of this many ids. */
const GROUP = 64;
const [PLAIN, ZSTD, SNAPPY] = [0, 1, 2];

export interface Row {
  id: number;
  compression: number;
  value: Uint8Array | null;
}

export interface RowGroup {
  number: number;
  rows: Row[];
  /** Some rows are on a damaged page. */
  damaged: boolean;
  progress: number;
}

const asBuffer = (bytes: Uint8Array): Buffer => Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);

/** Undefined if the query meets a damaged page. */
function unlessDamaged<T>(query: () => T): T | undefined {
  try {
    return query();
  } catch (error) {
    if (isDamage(error)) return undefined;
    throw error;
  }
}

export function listStores(db: Database): Record<string, number> {
  const rows = db.query<{ id: number; name: Uint8Array }, []>("SELECT id, name FROM object_stores").all();
  return Object.fromEntries(rows.map(({ id, name }) => [Buffer.from(name).toString("utf16le"), id]));
}

export function* rowGroups(db: Database, store: number): Generator<RowGroup> {
  const first = (sql: string, ...values: number[]): number | null | undefined =>
    unlessDamaged(() => db.query<{ id: number | null }, number[]>(sql).get(...values)?.id ?? null);
  const select = db.query<Row, [number, number, number]>(
    `SELECT row_id AS id, compression_type AS compression, value FROM records
     WHERE row_id BETWEEN ? AND ? AND +object_store_id = ?`,
  );
  // The index of keys knows the last id too, should the table's last page be the damaged one.
  const last =
    first("SELECT max(row_id) AS id FROM records") ??
    first("SELECT max(+row_id) AS id FROM records WHERE object_store_id = ?", store);
  if (last === undefined) yield { number: 0, rows: [], damaged: true, progress: 1 };
  for (let start = 0; last != null && start <= last; start += GROUP) {
    const next = first("SELECT min(row_id) AS id FROM records WHERE row_id >= ?", start) ?? start;
    start = Math.max(start, next - (next % GROUP));
    const whole = unlessDamaged(() => select.all(start, start + GROUP - 1, store));
    const rows =
      whole ??
      Array.from({ length: GROUP }, (_, at) => unlessDamaged(() => select.get(start + at, start + at, store)) ?? []);
    yield { number: start / GROUP, rows: rows.flat(), damaged: !whole, progress: start / (last + 1) };
  }
}

/** A store that was migrated from LevelDB keeps its large values in files beside the database. */
function readBlob(db: Database, path: string, record: number, index: number): Buffer {
  const blob = db
    .query<{ id: number; bytes: Uint8Array | null }, [number, number]>(
      `SELECT b.row_id AS id, b.bytes FROM blob_references r JOIN blobs b ON b.row_id = r.blob_row_id
       WHERE r.record_row_id = ? ORDER BY b.row_id LIMIT 1 OFFSET ?`,
    )
    .get(record, index);
  if (!blob) throw new FormatError("the record lists no blobs", "blob_missing");
  if (!blob.bytes) return readBlobFile(join(`${path}_`, blob.id.toString(16)));
  const chunks = db.query<{ bytes: Uint8Array }, [number]>(
    "SELECT bytes FROM overflow_blob_chunks WHERE blob_row_id = ? ORDER BY chunk_index",
  );
  return Buffer.concat([blob.bytes, ...chunks.all(blob.id).map(({ bytes }) => bytes)]);
}

/** A zstd frame whose header gives the size of its content in one or two bytes. */
const statesSmallSize = (frame: Uint8Array): boolean => ((frame[4] ?? 0) & 0xa0) === 0x20;

function uncompress({ compression, value }: Row): Buffer {
  if (!value?.length) throw new FormatError("value is empty", "record_empty");
  if (!(value instanceof Uint8Array)) throw new FormatError("value is not bytes");
  if (compression === PLAIN) return asBuffer(value);
  if (compression === SNAPPY) return uncompressSnappy(asBuffer(value));
  if (compression !== ZSTD) throw new FormatError("unknown compression", "record_compression_unknown");
  try {
    // Only the slower of the two can be given a limit.
    return statesSmallSize(value)
      ? Bun.zstdDecompressSync(value)
      : zstdDecompressSync(value, { maxOutputLength: MAX_VALUE_BYTES });
  } catch (error) {
    const tooLarge = systemCode(error) === "ERR_BUFFER_TOO_LARGE";
    throw new FormatError("not a zstd frame within the limit", tooLarge ? "record_too_large" : undefined);
  }
}

export function decodeRow(db: Database, path: string, row: Row, shape?: Shape): unknown {
  const blobAt = (index: number): Buffer => {
    const bytes = unlessDamaged(() => readBlob(db, path, row.id, index));
    if (!bytes) throw new FormatError("the blob is on a damaged page", "blob_damaged");
    return bytes;
  };
  return decodeValue(uncompress(row), blobAt, shape);
}
