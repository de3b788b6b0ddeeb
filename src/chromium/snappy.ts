// Raw (unframed) Snappy: a varint output length, then literals and copies. The low two bits of each tag byte say
// which: 0 literal, 1 copy with an 11-bit offset, 2 with a 16-bit offset, 3 with a 32-bit offset.
import { Cursor, FormatError, MAX_VALUE_BYTES } from "./cursor.ts";

/** Three bytes can copy 64, so a larger claim is false and nothing is allocated for it. */
const MAX_EXPANSION = 22;
/** Runs are copied eight bytes at a time, and may so pass their end by up to seven. */
const STRIDE = 8;

function workspace(size: number): { bytes: Buffer; view: DataView } {
  const bytes = Buffer.allocUnsafeSlow(size);
  return { bytes, view: new DataView(bytes.buffer, bytes.byteOffset, size) };
}

/** Holds the input and then the output. A view for each small block would cost as much as uncompressing it. */
const SHARED = workspace(256 * 1024);

function copyRun(view: DataView, from: number, to: number, length: number): void {
  if (to - from < 4) {
    // The run repeats the bytes that it has just written.
    for (let index = 0; index < length; index++) view.setUint8(to + index, view.getUint8(from + index));
    return;
  }
  for (let index = 0; index < length; index += STRIDE) {
    view.setInt32(to + index, view.getInt32(from + index, true), true);
    view.setInt32(to + index + 4, view.getInt32(from + index + 4, true), true);
  }
}

export function uncompressSnappy(input: Buffer): Buffer {
  const cursor = new Cursor(input);
  const size = cursor.varint();
  if (size > input.length * MAX_EXPANSION) throw new FormatError("Snappy length is impossible");
  if (size > MAX_VALUE_BYTES) throw new FormatError("Snappy data is too large", "record_too_large");
  const start = input.length;
  const end = start + size;
  const { bytes, view } = end + STRIDE <= SHARED.bytes.length ? SHARED : workspace(end + STRIDE);
  bytes.set(input);
  let to = start;

  while (!cursor.done) {
    const tag = cursor.byte();
    const kind = tag & 3;
    let length = (tag >>> 2) + 1;
    let from: number;
    if (kind === 0) {
      if (length > 60) length = cursor.integer(length - 60) + 1;
      from = cursor.skip(length);
    } else {
      if (kind === 1) length = ((tag >>> 2) & 7) + 4;
      const low = cursor.byte();
      from = to - low - 256 * (kind === 1 ? tag >>> 5 : kind === 2 ? cursor.byte() : cursor.integer(3));
      if (from === to || from < start) throw new FormatError("Snappy copy is out of range");
    }
    if (to + length > end) throw new FormatError("Snappy data overruns the output");
    copyRun(view, from, to, length);
    to += length;
  }
  if (to !== end) throw new FormatError("Snappy data ends early");
  const output = bytes.subarray(start, end);
  return bytes === SHARED.bytes ? Buffer.from(output) : output;
}
