// Chromium writes a transaction's changes before it commits, beside an undo log (components/services/storage/
// indexed_db/scopes). After the global prefix and the byte 0x32:
//   01, varint scope                       a protobuf whose field 1 (locks) is present while the scope is open
//   02, varint scope, 00, 8-byte counter   one undo step; the counter runs down, so key order is undo order
// A step is a protobuf: 1 put {1 key, 2 value}, 2 delete {1 key}, 3 delete-range {1 begin, 2 end}.
import { Cursor, FormatError } from "../cursor.ts";
import { comparePrefix, compareRecordKeys, globalRange, type Prefix } from "./keys.ts";
import type { Entry } from "./log.ts";
import type { Snapshot } from "./snapshot.ts";

const SCOPES_BYTE = 0x32;
const [METADATA, UNDO_LOG] = [1, 2];
const [PUT, DELETE, DELETE_RANGE] = [1, 2, 3];
const EMPTY = Buffer.alloc(0);

/** The length-delimited fields of a protobuf message. */
function readFields(bytes: Buffer): Map<number, Buffer> {
  const fields = new Map<number, Buffer>();
  for (const cursor = new Cursor(bytes); !cursor.done; ) {
    const tag = cursor.varint();
    if (tag % 8 === 2) fields.set(tag >>> 3, cursor.sized());
    else if (tag % 8 === 0) cursor.varint();
    else throw new FormatError("unexpected protobuf wire type");
  }
  return fields;
}

/** What the open transactions changed, and what the committed state was. */
export class Rollback {
  /** By key as a Latin-1 string. A null value means that the key did not exist. */
  private readonly committed = new Map<string, Entry>();
  private readonly emptyRanges: [begin: Buffer, end: Buffer][] = [];

  constructor(snapshot: Snapshot) {
    const entriesOf = (kind: number): Entry[] => [...snapshot.collect(globalRange(SCOPES_BYTE, kind)).values()];
    const afterKind = ({ key }: Entry): Cursor => new Cursor(key, 6);
    const open = entriesOf(METADATA).filter(({ value }) => readFields(value ?? EMPTY).has(1));
    // The steps of finished scopes linger as tens of thousands of deleted keys.
    if (open.length === 0) return;
    const scopes = new Set(open.map((entry) => afterKind(entry).varint()));
    const steps = entriesOf(UNDO_LOG).filter((entry) => {
      const cursor = afterKind(entry);
      return scopes.has(cursor.varint()) && cursor.byte() === 0;
    });
    for (const step of steps.sort((a, b) => a.key.compare(b.key))) this.applyStep(step);
  }

  get isEmpty(): boolean {
    return this.committed.size === 0 && this.emptyRanges.length === 0;
  }

  /** Whether an open transaction wrote this key, so that its newest entry must be ignored. */
  covers(key: Buffer, prefix: Prefix): boolean {
    if (this.committed.has(key.toString("latin1"))) return true;
    const after = (bound: Buffer): number => -comparePrefix(bound, prefix) || compareRecordKeys(key, bound);
    return this.emptyRanges.some(([begin, end]) => after(begin) >= 0 && after(end) < 0);
  }

  /** The committed state of the keys under a prefix that open transactions wrote. */
  restored(prefix: Prefix): Entry[] {
    return [...this.committed.values()].filter(({ key }) => comparePrefix(key, prefix) === 0);
  }

  /** Puts a collected range back to its committed state. */
  applyTo(entries: Map<string, Entry>, prefix: Prefix): Map<string, Entry> {
    for (const entry of this.restored(prefix)) {
      if (entry.value) entries.set(entry.key.toString("latin1"), entry);
      else entries.delete(entry.key.toString("latin1"));
    }
    return entries;
  }

  private applyStep({ value, sequence }: Entry): void {
    for (const [type, bytes] of readFields(value ?? EMPTY)) {
      const fields = readFields(bytes);
      const [key, second] = [fields.get(1) ?? EMPTY, fields.get(2) ?? EMPTY];
      if (type === DELETE_RANGE) this.emptyRanges.push([key, second]);
      else if (type === PUT || type === DELETE) {
        this.committed.set(key.toString("latin1"), { key, sequence, value: type === PUT ? second : null });
      }
    }
  }
}
