import { detectEncoding } from "../../text/encoding.ts";
import { type Section, Skipped } from "./reader.ts";

const SAMPLE_BYTES = 65_536;
const REPLACEMENT = /\ufffd/g;

const decode = (bytes: Uint8Array, encoding: string): string => new TextDecoder(encoding as "utf-8").decode(bytes);
const count = (text: string, pattern: RegExp): number => text.match(pattern)?.length ?? 0;

function decodeUtf32(bytes: Buffer, littleEndian: boolean): string {
  const units = Buffer.alloc(bytes.length);
  let length = 0;
  for (let at = 4; at + 4 <= bytes.length; at += 4) {
    const point = littleEndian ? bytes.readUInt32LE(at) : bytes.readUInt32BE(at);
    length += units.write(String.fromCodePoint(point > 0x10ffff ? 0xfffd : point), length, "utf16le");
  }
  return units.toString("utf16le", 0, length);
}

/** Western text is often valid GBK too, but its byte pairs seldom are GB2312's punctuation or 3,755 common characters. */
function looksChinese(sample: Buffer): boolean {
  const pairs = sample.toString("latin1").match(/[\x80-\xff].?/g) ?? [];
  return pairs.filter((pair) => /[\xa1-\xa3\xb0-\xd7][\xa1-\xfe]/.test(pair)).length * 3 >= pairs.length;
}

/** By the byte order mark; without one UTF-16 or UTF-8, then GBK, then Windows-1252. */
export function decodeDocument(bytes: Buffer): string {
  const mark = bytes.toString("hex", 0, 4);
  if (mark === "fffe0000" || mark === "0000feff") return decodeUtf32(bytes, mark === "fffe0000");
  if (mark === "84319533") return decode(bytes.subarray(4), "gb18030");
  const encoding = detectEncoding(bytes);
  if (encoding !== "utf-8" || mark.startsWith("efbbbf")) return decode(bytes, encoding);

  const first = bytes.findIndex((byte) => byte > 0x7f);
  const sample = bytes.subarray(Math.max(0, first), first + SAMPLE_BYTES);
  const asUtf8 = decode(sample, "utf-8");
  // A few bad bytes, as where a log was cut off, do not make it another encoding.
  if (count(asUtf8, REPLACEMENT) * 5 <= count(asUtf8, /[^\0-\x7f]/g)) return decode(bytes, "utf-8");
  return decode(bytes, looksChinese(sample) ? "gb18030" : "windows-1252");
}

export function readText(bytes: Buffer): Section[] {
  // A saved log may carry its terminal colours.
  const text = Bun.stripANSI(decodeDocument(bytes));
  const start = text.slice(0, SAMPLE_BYTES);
  if (count(start, /[^\P{Cc}\s]/gu) > 2 + start.length / 20)
    throw new Skipped("corrupt", "It holds binary data, not text.");
  return [{ location: null, text }];
}
