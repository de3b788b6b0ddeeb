// A cache is tens of thousands of small blocks. Giving each a buffer of its own costs as much as uncompressing it.

const SLAB_BYTES = 256 * 1024;

let slab = new ArrayBuffer(0);
let used = 0;

/** No bytes are handed out twice; a slab is collected once nothing uses any part of it. */
export function allocate(size: number): Buffer {
  if (size > SLAB_BYTES / 4) return Buffer.allocUnsafe(size);
  if (used + size > slab.byteLength) {
    slab = Buffer.allocUnsafeSlow(SLAB_BYTES).buffer;
    used = 0;
  }
  used += size;
  return Buffer.from(slab, used - size, size);
}
