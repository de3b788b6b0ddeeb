// The wrappers that Blink puts around a stored value (idb_value_wrapping.cc), in either backend:
//   ff 11 01, varint size, varint index   the bytes are in the record's blob of that index
//   ff 11 02                              the rest is Snappy
//   ff <version> [fe, 12 trailer bytes]   Blink's envelope, then V8 data
import { Cursor, FormatError, MAX_VALUE_BYTES } from "./cursor.ts";
import { uncompressSnappy } from "./snappy.ts";
import { deserializeV8, type Shape } from "./v8.ts";

const WRAPPER = 0x11;
const IN_BLOB = 1;
const COMPRESSED = 2;
const TRAILER_OFFSET = 0xfe;
/** A blob that holds compressed data is the deepest that Blink writes. */
const MAX_WRAPPERS = 2;

export function decodeValue(stored: Buffer, readBlob: (index: number) => Buffer, shape?: Shape): unknown {
  let bytes = stored;
  for (let wrappers = 0; wrappers <= MAX_WRAPPERS; wrappers++) {
    const cursor = new Cursor(bytes);
    if (cursor.byte() !== 0xff) throw new FormatError("value has no envelope");
    const version = cursor.varint();
    const next = cursor.byte();
    if (version === WRAPPER && next === COMPRESSED) {
      bytes = uncompressSnappy(cursor.rest());
    } else if (version === WRAPPER && next === IN_BLOB) {
      const size = cursor.varint();
      if (size > MAX_VALUE_BYTES) throw new FormatError("blob is too large", "record_too_large");
      bytes = readBlob(cursor.varint());
      if (bytes.length !== size) throw new FormatError("blob has the wrong size", "blob_damaged");
    } else if (next === TRAILER_OFFSET) {
      return deserializeV8(bytes, cursor.position + 12, shape);
    } else {
      // Early envelopes have no trailer, and the earliest share one header with V8.
      return deserializeV8(bytes, next === 0xff ? cursor.position - 1 : 0, shape);
    }
  }
  throw new FormatError("value has too many wrappers");
}
