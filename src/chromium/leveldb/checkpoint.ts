// A read goes on from the last sequence number, which is safe only in the same store. A wiped or replaced store
// counts from zero again, so the checkpoint also describes the files that it was taken from.
import { z } from "zod";
import { shortHash } from "../../ids.ts";
import type { LiveFiles } from "./files.ts";

/** The start of a file that only grows. */
const StartSchema = z.object({ size: z.number(), hash: z.string() });

const CheckpointSchema = z.object({
  sequence: z.number(),
  /** File name to stamp. */
  tables: z.record(z.string(), z.string()),
  logs: z.record(z.string(), StartSchema),
  manifest: StartSchema,
  /** Keys, in base64, of records that were unreadable or not yet committed. */
  retry: z.array(z.string()),
  /** Saved fingerprints, by the key prefix of their object store. */
  read: z.record(z.string(), z.string()),
});

export type Checkpoint = z.infer<typeof CheckpointSchema>;

const hashOf = (bytes: Buffer): string => shortHash(String(Bun.hash.xxHash64(bytes)));

type Start = z.infer<typeof StartSchema>;

export const startOf = (bytes: Buffer): Start => ({ size: bytes.length, hash: hashOf(bytes) });

const startsWith = (bytes: Buffer, { size, hash }: Start): boolean => hashOf(bytes.subarray(0, size)) === hash;

export function describeFiles(files: LiveFiles, logs: Buffer[]): Pick<Checkpoint, "tables" | "logs"> {
  return {
    tables: Object.fromEntries(files.tables.map(({ name, stamp }) => [name, stamp])),
    logs: Object.fromEntries(logs.map((log, index) => [files.logs[index]?.name, startOf(log)])),
  };
}

export function parseCheckpoint(text: string | null): Checkpoint | null {
  return text === null ? null : (CheckpointSchema.safeParse(JSON.parse(text), { jitless: true }).data ?? null);
}

/** Whether some file of the checkpoint is still there, and none contradicts it. */
export function isSameStore(checkpoint: Checkpoint, files: LiveFiles, logs: Buffer[]): boolean {
  const agreements: boolean[] = [];
  for (const { name, stamp } of files.tables) {
    if (name in checkpoint.tables) agreements.push(checkpoint.tables[name] === stamp);
  }
  for (const [index, log] of logs.entries()) {
    const before = checkpoint.logs[files.logs[index]?.name ?? ""];
    if (before?.size) agreements.push(startsWith(log, before));
  }
  // A compaction can replace every other file. Until a MANIFEST lists a table, it is the same in all stores.
  if (Object.keys(checkpoint.tables).length > 0 && startsWith(files.manifest, checkpoint.manifest))
    agreements.push(true);
  return agreements.length > 0 && agreements.every(Boolean);
}
