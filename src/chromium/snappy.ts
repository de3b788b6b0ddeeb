// Raw (unframed) Snappy: a varint output length, then literals and copies. The low two bits of each tag byte say
// which: 0 literal, 1 copy with an 11-bit offset, 2 with a 16-bit offset, 3 with a 32-bit offset.
import { Cursor, FormatError, MAX_VALUE_BYTES } from "./cursor.ts";
import { allocate } from "./pool.ts";

/** Three bytes can copy 64, so a larger claim is false and nothing is allocated for it. */
const MAX_EXPANSION = 22;
/** Runs are copied eight bytes at a time, and may so pass their end by up to seven. */
const STRIDE = 8;

const viewOf = (bytes: Buffer): DataView => new DataView(bytes.buffer, bytes.byteOffset, bytes.length);

function copyRun(source: DataView, from: number, target: DataView, start: number, end: number): void {
  const shift = from - start;
  let at = start;
  if (end + STRIDE <= target.byteLength && end + shift + STRIDE <= source.byteLength) {
    // A copy may overlap what it writes, and then it must go byte by byte.
    for (const isApart = source !== target || shift <= -4; isApart && at < end; at += STRIDE) {
      target.setInt32(at, source.getInt32(at + shift, true), true);
      target.setInt32(at + 4, source.getInt32(at + shift + 4, true), true);
    }
  }
  for (; at < end; at++) target.setUint8(at, source.getUint8(at + shift));
}

export function uncompressSnappy(input: Buffer): Buffer {
  const cursor = new Cursor(input);
  const size = cursor.varint();
  if (size > input.length * MAX_EXPANSION) throw new FormatError("Snappy length is impossible");
  if (size > MAX_VALUE_BYTES) throw new FormatError("Snappy data is too large", "record_too_large");
  const output = allocate(size);
  const source = viewOf(input);
  const target = viewOf(output);
  let written = 0;

  while (!cursor.done) {
    const tag = cursor.byte();
    const kind = tag & 3;
    let length = (tag >>> 2) + 1;
    if (kind === 0) {
      if (length > 60) length = cursor.integer(length - 60) + 1;
      const from = cursor.skip(length);
      if (written + length > size) throw new FormatError("Snappy literal overruns the output");
      copyRun(source, from, target, written, written + length);
    } else {
      let offset = cursor.byte();
      if (kind === 1) {
        length = ((tag >>> 2) & 7) + 4;
        offset |= (tag >>> 5) << 8;
      } else {
        offset += (kind === 2 ? cursor.byte() : cursor.integer(3)) * 256;
      }
      if (offset === 0 || offset > written || written + length > size)
        throw new FormatError("Snappy copy is out of range");
      copyRun(target, written - offset, target, written, written + length);
    }
    written += length;
  }
  if (written !== size) throw new FormatError("Snappy data ends early");
  return output;
}
