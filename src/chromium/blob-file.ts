import { readFileSync, statSync } from "node:fs";
import { systemCode } from "../errors.ts";
import { FormatError, MAX_VALUE_BYTES } from "./cursor.ts";

export function readBlobFile(path: string): Buffer {
  try {
    if (statSync(path).size > MAX_VALUE_BYTES) throw new FormatError("blob is too large", "record_too_large");
    return readFileSync(path);
  } catch (error) {
    if (error instanceof FormatError) throw error;
    // Rewriting a record deletes its old blob, so this can also mean that the next read finds a newer one.
    throw new FormatError(`cannot read ${path}: ${systemCode(error)}`, "blob_missing");
  }
}
