import { type Dirent, existsSync, readdirSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { join, resolve } from "node:path";
import { systemCode } from "../errors.ts";

/** The parts of the machine that the product looks at, passed in so that tests can stand in for them. */
export interface Host {
  platform: NodeJS.Platform;
  env: Record<string, string | undefined>;
  cwd: string;
}

export function userFolder({ platform, env }: Host): string {
  return (platform === "win32" ? env.USERPROFILE : env.HOME) ?? homedir();
}

/** Honoured on every platform, so that a generated folder can stand in for Windows. */
export function localAppData(host: Host): string | null {
  return host.env.LOCALAPPDATA || (host.platform === "win32" ? join(userFolder(host), "AppData", "Local") : null);
}

/** A copy of Windows' environment has it as `Path`. */
export const searchPath = ({ env }: Host): string => env.PATH ?? env.Path ?? "";

export function defaultHome(host: Host): string {
  const parent =
    localAppData(host) ??
    (host.platform === "darwin"
      ? join(userFolder(host), "Library", "Application Support")
      : host.env.XDG_DATA_HOME || join(userFolder(host), ".local", "share"));
  return join(parent, "teams-digest");
}

/** PowerShell 5.1 does not expand `~` for programs, and turns the end of `"C:\a b\"` into a quote. */
export function absolutePath(host: Host, path: string): string {
  const typed = host.platform === "win32" ? path.replace(/"$/, "") : path;
  return resolve(
    host.cwd,
    typed.replace(/^~(?=$|[\\/])/, () => userFolder(host)),
  );
}

export const browserProfilesFolder = (home: string): string => join(home, "browser", "profiles");

/** Sorted by name; empty if there is no such folder. */
export function listFolder(folder: string): Dirent[] {
  try {
    return readdirSync(folder, { withFileTypes: true }).sort((a, b) => (a.name < b.name ? -1 : 1));
  } catch (error) {
    if (["ENOENT", "ENOTDIR"].includes(systemCode(error))) return [];
    throw error;
  }
}

/** The paths of a folder's entries that end so, the last changed first. */
export function newestFirst(folder: string, ending = ""): string[] {
  const paths = listFolder(folder).flatMap(({ name }) => (name.endsWith(ending) ? join(folder, name) : []));
  return paths.sort((a, b) => statSync(b).mtimeMs - statSync(a).mtimeMs);
}

/** `stem.ext`, or `stem-2.ext` and so on if the folder has that name. */
export function unusedName(folder: string, stem: string, extension: string): string {
  for (let copy = 1; ; copy++) {
    const name = `${stem}${copy > 1 ? `-${copy}` : ""}.${extension}`;
    if (!existsSync(join(folder, name))) return name;
  }
}
