// Raw (unframed) Snappy: a varint output length, then literals and copies. The low two bits of each tag byte say
// which: 0 literal, 1 copy with an 11-bit offset, 2 with a 16-bit offset, 3 with a 32-bit offset.
import { Cursor, FormatError, MAX_VALUE_BYTES } from "./cursor.ts";

/** Three bytes can copy 64, so a larger claim is false and nothing is allocated for it. */
const MAX_EXPANSION = 22;
/** Below this a byte loop is faster than a call into the runtime. */
const SHORT_RUN = 48;

export function uncompressSnappy(input: Buffer): Buffer {
  const cursor = new Cursor(input);
  const size = cursor.varint();
  if (size > input.length * MAX_EXPANSION) throw new FormatError("Snappy length is impossible");
  if (size > MAX_VALUE_BYTES) throw new FormatError("Snappy data is too large", "record_too_large");
  const output = Buffer.allocUnsafe(size);
  let written = 0;

  while (!cursor.done) {
    const tag = cursor.byte();
    const kind = tag & 3;
    let length = (tag >>> 2) + 1;
    if (kind === 0) {
      if (length > 60) length = cursor.integer(length - 60) + 1;
      let from = cursor.skip(length);
      const end = written + length;
      if (end > size) throw new FormatError("Snappy literal overruns the output");
      if (length > SHORT_RUN) written += input.copy(output, written, from, from + length);
      while (written < end) output[written++] = input[from++] as number;
      continue;
    }
    if (kind === 1) length = ((tag >>> 2) & 7) + 4;
    const offset = kind === 1 ? ((tag >>> 5) << 8) | cursor.byte() : cursor.integer(kind === 2 ? 2 : 4);
    const end = written + length;
    if (offset === 0 || offset > written || end > size) throw new FormatError("Snappy copy is out of range");
    // Byte by byte, since a copy may overlap what it writes.
    for (let from = written - offset; written < end; ) output[written++] = output[from++] as number;
  }
  if (written !== size) throw new FormatError("Snappy data ends early");
  return output;
}
