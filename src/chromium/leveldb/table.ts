// A LevelDB table (doc/table_format.md): data blocks, an index block, and a 48-byte footer that points at the index.
// Each block is followed by its compression type (1) and a masked CRC32C (4). Entries share a prefix with the key
// before them: varint shared, varint unshared, varint value length, key bytes, value.
import { readSync } from "node:fs";
import { maskedCrc32c } from "../crc32c.ts";
import { Cursor, FormatError, MAX_VALUE_BYTES } from "../cursor.ts";
import { uncompressSnappy } from "../snappy.ts";
import type { Entry } from "./log.ts";

const FOOTER = 48;
const MAGIC = 0xdb4775248b80fb57n;
const TRAILER = 5;
/** A key ends in 1 for a put or 0 for a deletion, and then its sequence number. */
const KEY_TAIL = 8;

const READ_AHEAD = 128 * 1024;
const NO_WINDOW: { start: number; bytes: Buffer } = { start: 0, bytes: Buffer.alloc(0) };

/** The key being read, on top of the one before it. */
let fullKey = Buffer.alloc(256);

/** Says whether a key lies before (negative), inside (0) or after (positive) a range. */
export type KeyRange = (key: Buffer) => number;

/** An index entry keeps its value even when its key, the last of a block, is a deletion marker. */
function readEntries(block: Buffer, isIndex: boolean): Entry[] {
  if (block.length < 4) throw new FormatError("block is too short");
  const restarts = block.readUInt32LE(block.length - 4);
  const cursor = new Cursor(block, 0, block.length - 4 - 4 * restarts);
  const entries: Entry[] = [];
  let length = 0;
  while (!cursor.done) {
    const shared = cursor.varint();
    const unshared = cursor.varint();
    const valueLength = cursor.varint();
    if (shared > length || shared + unshared < KEY_TAIL) throw new FormatError("bad key length");
    const start = cursor.skip(unshared);
    length = shared + unshared;
    if (length > fullKey.length) fullKey = Buffer.concat([fullKey], 2 * length);
    // Keys are short, and for them a loop is faster than a call to copy.
    for (let index = 0; index < unshared; index++) fullKey[shared + index] = block[start + index] as number;
    const key = Buffer.allocUnsafe(length - KEY_TAIL);
    for (let index = 0; index < key.length; index++) key[index] = fullKey[index] as number;
    const value = cursor.take(valueLength);
    const tail = new Cursor(fullKey, key.length, length);
    const isPut = tail.byte() === 1 || isIndex;
    entries.push({ key, sequence: tail.integer(KEY_TAIL - 1), value: isPut ? value : null });
  }
  return entries;
}

export class Table {
  private index: Entry[] | undefined;
  private readonly damagedBlocks = new Set<number>();
  /** The bytes read last. Blocks that are asked for in file order are read many at a time. */
  private window = NO_WINDOW;
  private nextOffset = -1;
  bytesRead = 0;

  constructor(
    private readonly handle: number,
    readonly size: number,
    private readonly onDamage: (reason: string) => void,
  ) {}

  /** In key order, the newest entry of a key first. A damaged block costs only its own entries. */
  *entries(range: KeyRange): Generator<Entry> {
    this.index ??= this.readIndex();
    const { index } = this;
    let low = 0;
    for (let high = index.length; low < high; ) {
      const middle = (low + high) >>> 1;
      if (range((index[middle] as Entry).key) < 0) low = middle + 1;
      else high = middle;
    }
    for (let position = low; position < index.length; position++) {
      const { key: lastKey, value: location } = index[position] as Entry;
      for (const entry of this.readDataBlock(position, location)) if (range(entry.key) === 0) yield entry;
      if (range(lastKey) > 0) return;
    }
    this.window = NO_WINDOW;
    // A scan has passed through. Keeping every such index would make memory grow with the cache.
    if (low === 0 && index.length > 0) this.index = undefined;
  }

  private readIndex(): Entry[] {
    try {
      const footer = this.read(this.size - FOOTER, FOOTER);
      if (footer.readBigUInt64LE(FOOTER - 8) !== MAGIC) throw new FormatError("table has no footer");
      const cursor = new Cursor(footer);
      // The first location is the meta index, which only lists filters.
      cursor.varint();
      cursor.varint();
      return readEntries(this.readBlock(cursor), true);
    } catch (error) {
      if (!(error instanceof FormatError)) throw error;
      this.onDamage("table_unreadable");
      return [];
    }
  }

  private readDataBlock(position: number, location: Buffer | null): Entry[] {
    if (this.damagedBlocks.has(position)) return [];
    try {
      return readEntries(this.readBlock(new Cursor(location ?? Buffer.alloc(0))), false);
    } catch (error) {
      if (!(error instanceof FormatError)) throw error;
      this.damagedBlocks.add(position);
      this.onDamage("block_checksum");
      return [];
    }
  }

  private readBlock(location: Cursor): Buffer {
    const offset = location.varint();
    const length = location.varint();
    const bytes = this.read(offset, length + TRAILER);
    if (maskedCrc32c(bytes, 0, length + 1) !== bytes.readUInt32LE(length + 1)) throw new FormatError("bad checksum");
    const compression = bytes[length];
    if (compression !== 0 && compression !== 1) throw new FormatError("unknown compression");
    return compression === 1 ? uncompressSnappy(bytes.subarray(0, length)) : bytes.subarray(0, length);
  }

  private read(offset: number, length: number): Buffer {
    if (offset < 0 || offset + length > this.size || length > MAX_VALUE_BYTES)
      throw new FormatError("outside the table");
    let { start, bytes } = this.window;
    if (offset < start || offset + length > start + bytes.length) {
      const wanted = offset === this.nextOffset ? Math.max(length, Math.min(READ_AHEAD, this.size - offset)) : length;
      const space = Buffer.allocUnsafeSlow(wanted);
      [start, bytes] = [offset, space.subarray(0, readSync(this.handle, space, 0, wanted, offset))];
      if (bytes.length < length) throw new FormatError("table ends early");
      this.window = { start, bytes };
    }
    this.nextOffset = offset + length;
    this.bytesRead += length;
    return bytes.subarray(offset - start, offset - start + length);
  }
}
