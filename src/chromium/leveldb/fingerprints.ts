// What has been read from one object store, as a hash for each span of sequence numbers. Compaction keeps a record's
// sequence number, so a span whose hash is the same holds nothing new, even if every file has been replaced.
import type { Entry } from "./log.ts";

const SPAN = 256;

const spanOf = ({ sequence }: Entry): number => Math.floor(sequence / SPAN);

export class Fingerprints {
  private readonly hashes = new Map<number, number>();

  constructor(saved = "") {
    const bytes = Buffer.from(saved, "base64");
    for (let at = 0; at + 8 <= bytes.length; at += 8)
      this.hashes.set(bytes.readUInt32LE(at), bytes.readInt32LE(at + 4));
  }

  add(entry: Entry): void {
    if (!entry.value) return;
    const hash = Bun.hash.xxHash32(entry.value, Bun.hash.xxHash32(entry.key, entry.sequence % SPAN));
    this.hashes.set(spanOf(entry), (this.hashes.get(spanOf(entry)) ?? 0) ^ hash);
  }

  agreeOn(entry: Entry, other: Fingerprints): boolean {
    return this.hashes.has(spanOf(entry)) && this.hashes.get(spanOf(entry)) === other.hashes.get(spanOf(entry));
  }

  save(): string {
    return Buffer.from(Int32Array.from([...this.hashes].flat()).buffer).toString("base64");
  }
}
