// The folders on this machine in which a copy of an attachment may lie.
import { existsSync } from "node:fs";
import { basename, join } from "node:path";
import { ROOT_SYNTAX } from "../config/attachments.ts";
import { TeamsError } from "../errors.ts";
import { absolutePath, type Host, userFolder } from "../platform/paths.ts";
import type { Registry } from "../platform/registry.ts";
import { below, isPlainName, nameKey, type UrlPath, urlPath } from "./file-url.ts";

/** A folder that mirrors everything under a URL. */
export interface SyncRoot {
  source: "configured_root" | "sync_registry";
  url: UrlPath;
  folder: string;
  /** The folder's name suggests that it mirrors only this subfolder of the URL. */
  subfolder?: string;
}

const SYNC_KEY = "Software\\SyncEngines\\Providers\\OneDrive";
const SHELL_FOLDERS_KEY = "Software\\Microsoft\\Windows\\CurrentVersion\\Explorer\\User Shell Folders";
const DOWNLOADS_ID = "{374DE290-123F-4565-9164-39C4925E467B}";

export function configuredRoots(host: Host, entries: string[]): SyncRoot[] {
  return entries.map((entry) => {
    const [, address = "", folder = ""] = ROOT_SYNTAX.exec(entry) ?? [];
    const url = urlPath(address);
    if (!url)
      throw new TeamsError(
        "usage",
        `"${address}" in attachments.roots is not a URL.`,
        "Write each root as URL => folder.",
      );
    return { source: "configured_root", url, folder: absolutePath(host, folder.replace(/^"(.*)"$/, "$1")) };
  });
}

export function registryRoots(registry: Registry | null): SyncRoot[] {
  return (registry?.subkeys(SYNC_KEY) ?? []).flatMap((name): SyncRoot[] => {
    const value = (field: string): string => registry?.text(`${SYNC_KEY}\\${name}`, field) ?? "";
    const url = urlPath(value("UrlNamespace"));
    const folder = value("MountPoint");
    if (!url || !folder) return [];
    // A team's folder is called "Site - Library", or "Site - Channel" if only a channel is synced (inferred).
    const [, tail] = / - (.+)$/.exec(basename(folder)) ?? [];
    const isWhole = !tail || url[1]?.toLowerCase() === "personal" || nameKey(url.at(-1) ?? "").endsWith(nameKey(tail));
    return [{ source: "sync_registry", url, folder, subfolder: isWhole ? undefined : tail }];
  });
}

/**
 * The registry names the whole library even where one channel's folder is synced. The root is narrowed to that
 * folder if some attachment lies in it, and the mount has no such folder of its own.
 */
export function narrowed(root: SyncRoot, urls: UrlPath[]): SyncRoot {
  if (!root.subfolder) return root;
  const mount = nameKey(basename(root.folder));
  for (const url of urls) {
    const [first, next] = below(root.url, url) ?? [];
    if (!first || !next || !isPlainName(first) || !mount.endsWith(` - ${nameKey(first)}`)) continue;
    return existsSync(join(root.folder, first)) ? root : { ...root, url: [...root.url, first], subfolder: undefined };
  }
  return root;
}

export function downloadsFolder(host: Host, registry: Registry | null, configured: string): string {
  return absolutePath(
    host,
    configured || registry?.text(SHELL_FOLDERS_KEY, DOWNLOADS_ID) || join(userFolder(host), "Downloads"),
  );
}
