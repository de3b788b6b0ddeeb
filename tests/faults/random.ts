/** The same seed gives the same draws, so a failure can be run again. */
export class Random {
  #draws = 0;

  constructor(seed) {
    this.seed = seed;
  }

  below(limit) {
    return Bun.hash.xxHash32(String(this.#draws++), this.seed) % limit;
  }

  pick(list) {
    return list[this.below(list.length)];
  }

  some(most, make) {
    return Array.from({ length: this.below(most + 1) }, (_, at) => make(at));
  }

  /** Up to `most` of the pieces, in any order. */
  text(pieces, most, joint = "") {
    return this.some(most, () => this.pick(pieces)).join(joint);
  }

  bytes(length) {
    const bytes = Buffer.alloc(length + 8);
    const start = BigInt(this.below(2 ** 32));
    for (let at = 0; at < length; at += 8) bytes.writeBigUInt64LE(Bun.hash.xxHash64(String(at), start), at);
    return bytes.subarray(0, length);
  }

  /** A copy with one to three faults: a changed byte, a huge length, a hole, a zeroed or repeated run, a cut end. */
  damage(original) {
    let bytes = Buffer.from(original);
    for (let left = 1 + this.below(3); left > 0 && bytes.length > 0; left--) {
      const start = this.below(bytes.length);
      const end = Math.min(bytes.length, start + 1 + this.below(this.pick([4, 64, 4096])));
      const [head, run, tail] = [bytes.subarray(0, start), bytes.subarray(start, end), bytes.subarray(end)];
      const parts = this.pick([
        () => [head, this.bytes(1), run.subarray(1), tail],
        () => [head, this.bytes(run.length), tail],
        () => [head, Buffer.from("ffffffff7f", "hex"), bytes.subarray(start + 5)],
        () => [head, Buffer.alloc(run.length), tail],
        () => [head, tail],
        () => [head, run, run, tail],
        () => [head],
      ])();
      bytes = Buffer.concat(parts);
    }
    return bytes;
  }
}
