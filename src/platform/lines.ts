import { closeSync, fstatSync, openSync, readSync } from "node:fs";
import { detectEncoding, strictDecoder, type TextEncoding } from "../text/encoding.ts";

const CHUNK = 1 << 20;

export type Line = { number: number; progress: number } & (
  | { text: string }
  | { text: null; problem: "line_too_long" | "line_bad_encoding" }
);

/** Where the next LF or CR starts, or -1. */
function findBreak(bytes: Buffer, start: number, encoding: TextEncoding): number {
  const width = encoding === "utf-8" ? 1 : 2;
  const low = encoding === "utf-16be" ? 1 : 0;
  for (let at = start; at + width <= bytes.length; at += width) {
    const byte = bytes[at + low];
    if ((byte === 10 || byte === 13) && (width === 1 || bytes[at + 1 - low] === 0)) return at;
  }
  return -1;
}

/** Streams a UTF-8 or UTF-16 file with any line ending. Each line is decoded alone, so a bad one costs only itself. */
export function* readLines(path: string, maxLineBytes: number): Generator<Line> {
  const handle = openSync(path, "r");
  try {
    const { size } = fstatSync(handle);
    const chunk = Buffer.allocUnsafe(CHUNK);
    const encoding = detectEncoding(chunk.subarray(0, readSync(handle, chunk, 0, 2, 0)));
    const width = encoding === "utf-8" ? 1 : 2;
    const decoder = strictDecoder(encoding);
    let [number, offset, afterCr] = [1, 0, false];
    // The line so far. Past the limit it is only measured.
    let [parts, lineBytes]: [Buffer[], number] = [[], 0];
    const finish = (end: Buffer): Line => {
      const place = { number: number++, progress: offset / size };
      const [before, length] = [parts, lineBytes + end.length];
      [parts, lineBytes] = [[], 0];
      if (length > maxLineBytes) return { ...place, text: null, problem: "line_too_long" };
      try {
        return { ...place, text: decoder.decode(before.length > 0 ? Buffer.concat([...before, end]) : end) };
      } catch {
        return { ...place, text: null, problem: "line_bad_encoding" };
      }
    };

    for (;;) {
      const bytes = chunk.subarray(0, readSync(handle, chunk, 0, CHUNK, offset));
      if (bytes.length === 0) break;
      offset += bytes.length;
      let start = 0;
      for (let end = findBreak(bytes, 0, encoding); end >= 0; end = findBreak(bytes, start, encoding)) {
        const isCr = bytes[end] === 13 || (width === 2 && bytes[end + 1] === 13);
        if (!(afterCr && !isCr && end === start && lineBytes === 0)) yield finish(bytes.subarray(start, end));
        [start, afterCr] = [end + width, isCr];
      }
      lineBytes += bytes.length - start;
      if (lineBytes <= maxLineBytes) parts.push(Buffer.from(bytes.subarray(start)));
    }
    if (lineBytes > 0) yield finish(Buffer.alloc(0));
  } finally {
    closeSync(handle);
  }
}
