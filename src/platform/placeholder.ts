// A cloud-only file looks like any other, and opening it makes OneDrive download it.
import { dlopen } from "bun:ffi";
import { statSync } from "node:fs";
import { toNamespacedPath } from "node:path";
import { wideString } from "./registry.ts";

export type Presence = "on_disk" | "cloud_only" | "missing";

const INVALID_FILE_ATTRIBUTES = 0xffffffff;
const DIRECTORY = 0x10;
/** RECALL_ON_DATA_ACCESS, RECALL_ON_OPEN and OFFLINE. The reparse bit says nothing: downloaded files have it too. */
const NOT_ON_DISK = 0x400000 | 0x40000 | 0x1000;

let getAttributes: ((path: Buffer) => number) | undefined;

export function presenceFromAttributes(attributes: number): Presence {
  if (attributes === INVALID_FILE_ATTRIBUTES || attributes & DIRECTORY) return "missing";
  return attributes & NOT_ON_DISK ? "cloud_only" : "on_disk";
}

/** Never opens the file. Anything that is not a plain file counts as missing. */
export function presenceOf(path: string): Presence {
  if (process.platform === "win32") {
    getAttributes ??= dlopen("kernel32.dll", { GetFileAttributesW: { args: ["ptr"], returns: "u32" } }).symbols
      .GetFileAttributesW;
    return presenceFromAttributes(getAttributes(wideString(toNamespacedPath(path))));
  }
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats?.isFile()) return "missing";
  // Elsewhere, the sign is a size with no storage behind it.
  return stats.size > 0 && stats.blocks === 0 ? "cloud_only" : "on_disk";
}
