/** Bytes that do not follow their format. `reason` is the name under which the loss is counted. */
export class FormatError extends Error {
  constructor(
    message: string,
    readonly reason = "record_undecodable",
  ) {
    super(message);
  }
}

/** The most that one value or block may expand to. The largest threads seen are a few megabytes. */
export const MAX_VALUE_BYTES = 128 * 1024 * 1024;

/** A bounds-checked reader, shared by every format in this folder. */
export class Cursor {
  constructor(
    readonly bytes: Buffer,
    public position = 0,
    readonly end = bytes.length,
  ) {}

  get done(): boolean {
    return this.position >= this.end;
  }

  /** Moves past `length` bytes and returns where they start. */
  skip(length: number): number {
    const start = this.position;
    if (length > this.end - start) throw new FormatError("data ends early");
    this.position = start + length;
    return start;
  }

  byte(): number {
    if (this.position >= this.end) throw new FormatError("data ends early");
    return this.bytes[this.position++] as number;
  }

  /** Seven bits a byte, least significant first. Exact up to 2^53. */
  varint(): number {
    let byte = this.byte();
    if (byte < 0x80) return byte;
    let value = byte & 0x7f;
    for (let scale = 0x80; scale < 2 ** 70; scale *= 0x80) {
      byte = this.byte();
      value += (byte & 0x7f) * scale;
      if (byte < 0x80) return value;
    }
    throw new FormatError("varint is too long");
  }

  /** An unsigned little-endian integer of `width` bytes. Exact up to 2^53. */
  integer(width: number): number {
    const start = this.skip(width);
    let value = 0;
    for (let index = start + width - 1; index >= start; index--) value = value * 256 + (this.bytes[index] as number);
    return value;
  }

  double(): number {
    return this.bytes.readDoubleLE(this.skip(8));
  }

  take(length: number): Buffer {
    return this.bytes.subarray(this.skip(length), this.position);
  }

  /** A varint length, then that many bytes. */
  sized(): Buffer {
    return this.take(this.varint());
  }

  rest(): Buffer {
    return this.take(this.end - this.position);
  }
}
