// A consistent set of a LevelDB's files while the browser writes and compacts them. Every live file is opened
// read-only before any is read, so a compaction cannot take one away. LOCK is never touched.
import { closeSync, fstatSync, openSync, readdirSync, readFileSync, readSync, statSync } from "node:fs";
import { join } from "node:path";
import { systemCode } from "../../errors.ts";
import { FormatError } from "../cursor.ts";
import { type Manifest, readManifest, type TableInfo } from "./manifest.ts";

const ATTEMPTS = 20;
/** Chromium starts a new log every 4 MB. */
const MAX_LOG_BYTES = 512 * 1024 * 1024;
/** It grows by a few hundred bytes with each table. */
const MAX_MANIFEST_BYTES = 64 * 1024 * 1024;

export interface OpenFile {
  name: string;
  handle: number;
  size: number;
  /** Size and time of the last write: a table with the same name and stamp is the same table. */
  stamp: string;
}

export interface LiveFiles {
  tables: (OpenFile & { info: TableInfo })[];
  logs: OpenFile[];
  lastSequence: number;
  manifest: Buffer;
  /** One loss reason for each thing that is wrong with the set itself. */
  damage: string[];
}

function openFile(folder: string, name: string): OpenFile | null {
  try {
    const handle = openSync(join(folder, name), "r");
    const { size, mtimeMs } = fstatSync(handle);
    return { name, handle, size, stamp: `${size}@${Math.floor(mtimeMs)}` };
  } catch (error) {
    if (systemCode(error) === "ENOENT") return null;
    throw error;
  }
}

function isLiveLog(name: string, manifest: Manifest): boolean {
  const number = Number(/^(\d+)\.log$/.exec(name)?.[1]);
  return number >= manifest.logNumber || number === manifest.previousLogNumber;
}

function readSmallFile(folder: string, name: string): Buffer {
  const path = join(folder, name);
  if (statSync(path).size > MAX_MANIFEST_BYTES) throw new FormatError(`${name} is over ${MAX_MANIFEST_BYTES >> 20} MB`);
  return readFileSync(path);
}

/** Null if the set changed while it was being opened. */
function tryOpen(folder: string, isLastAttempt: boolean): LiveFiles | null {
  const readCurrent = (): string => readSmallFile(folder, "CURRENT").toString("latin1").trim();
  const current = readCurrent();
  if (!/^MANIFEST-\d+$/.test(current)) throw new FormatError("CURRENT names no MANIFEST");
  const manifestBytes = readSmallFile(folder, current);
  const damage: string[] = [];
  const manifest = readManifest(manifestBytes, () => damage.push("manifest_checksum"));
  const files: LiveFiles = {
    tables: [],
    logs: [],
    lastSequence: manifest.lastSequence,
    manifest: manifestBytes,
    damage,
  };
  let stable = false;
  try {
    for (const info of manifest.tables) {
      const stem = String(info.number).padStart(6, "0");
      const file = openFile(folder, `${stem}.ldb`) ?? openFile(folder, `${stem}.sst`);
      if (file) files.tables.push({ ...file, info });
      else damage.push("table_missing");
    }
    // Newest first: once a newer log exists the older one is complete, so no write between them is missed.
    const logNames = readdirSync(folder).filter((name) => isLiveLog(name, manifest));
    for (const name of logNames.sort((a, b) => Number.parseInt(b, 10) - Number.parseInt(a, 10))) {
      const file = openFile(folder, name);
      if (file) files.logs.unshift(file);
      else damage.push("log_missing");
    }
    const unchanged = readCurrent() === current && statSync(join(folder, current)).size === manifestBytes.length;
    if (!unchanged && isLastAttempt) throw new FormatError("the files keep changing", "changing");
    stable = unchanged;
    return stable ? files : null;
  } finally {
    if (!stable) closeFiles(files);
  }
}

export function openLiveFiles(folder: string): LiveFiles {
  for (let attempt = 1; ; attempt++) {
    try {
      const files = tryOpen(folder, attempt === ATTEMPTS);
      if (files) return files;
    } catch (error) {
      // CURRENT and the MANIFEST are replaced when the browser starts, and Windows denies a file being deleted.
      if (attempt === ATTEMPTS || !["ENOENT", "EPERM", "EBUSY"].includes(systemCode(error))) throw error;
    }
    Bun.sleepSync(attempt);
  }
}

/** The log as long as it was when it was opened. */
export function readWholeFile(file: OpenFile): Buffer {
  if (file.size > MAX_LOG_BYTES) throw new FormatError(`${file.name} is over ${MAX_LOG_BYTES >> 20} MB`);
  const bytes = Buffer.allocUnsafe(file.size);
  return bytes.subarray(0, readSync(file.handle, bytes, 0, file.size, 0));
}

export function closeFiles({ tables, logs }: LiveFiles): void {
  for (const file of [...tables, ...logs]) closeSync(file.handle);
}
