// Looks at files without opening them.
import { readFileSync, realpathSync, statSync } from "node:fs";
import { isAbsolute, join, relative, sep } from "node:path";
import { systemCode } from "../errors.ts";
import { presenceOf } from "../platform/placeholder.ts";
import { decodeText } from "../text/encoding.ts";
import { isPlainName, type UrlPath, urlPath } from "./file-url.ts";

export type LocalFile =
  { path: string; cloudOnly: true } | { path: string; cloudOnly: false; size: number; modified: number };

/** A folder that is offline, forbidden or gone holds nothing for us, and must not stop the other files. */
export function unlessUnreachable<T>(look: () => T): T | null {
  try {
    return look();
  } catch (error) {
    if (systemCode(error)) return null;
    throw error;
  }
}

/** Null unless `names` lead to a file that lies inside `folder`, links followed. */
export function fileInside(folder: string, names: string[]): LocalFile | null {
  if (names.length === 0 || !names.every(isPlainName)) return null;
  const path = join(folder, ...names);
  return unlessUnreachable((): LocalFile | null => {
    const presence = presenceOf(path);
    if (presence !== "on_disk") return presence === "missing" ? null : { path, cloudOnly: true };
    const target = realpathSync(path);
    const way = relative(realpathSync(folder), target);
    if (isAbsolute(way) || way.split(sep)[0] === "..") return null;
    // Windows gives the attributes of a link, not of what it points at.
    if (target !== path && presenceOf(target) !== "on_disk") return { path, cloudOnly: true };
    const { size, mtimeMs } = statSync(path);
    return { path, cloudOnly: false, size, modified: mtimeMs };
  });
}

/** Where a browser says that it got a file, from the stream that Windows keeps beside a download. */
export function downloadOrigin(path: string, name: string): UrlPath | null {
  const mark = unlessUnreachable(() => decodeText(readFileSync(`${path}:Zone.Identifier`)));
  const [, address] = /^HostUrl=(.+)$/m.exec(mark ?? "") ?? [];
  return address ? urlPath(address.trim(), name) : null;
}
