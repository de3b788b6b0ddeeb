// Teams on the web keeps the same databases in the browser's profile. These folders are Chromium's usual ones; inferred.
import { join } from "node:path";
import { absolutePath, type Host, localAppData, userFolder } from "../platform/paths.ts";
import { fold } from "../text/normalize.ts";
import { readableSubfolders, storesOfProfile } from "./discovery.ts";

export interface BrowserProfile {
  /** Such as `Edge/Default`. */
  name: string;
  path: string;
  stores: string[];
}

function browserRoots(host: Host): [name: string, root: string][] {
  const local = localAppData(host);
  const within = (parent: string, folders: Record<string, string>): [string, string][] =>
    Object.entries(folders).map(([name, folder]) => [name, join(parent, folder)]);
  const roots = local ? within(local, { Edge: "Microsoft/Edge/User Data", Chrome: "Google/Chrome/User Data" }) : [];
  if (host.platform === "win32") return roots;
  const own =
    host.platform === "darwin"
      ? within(join(userFolder(host), "Library", "Application Support"), {
          Edge: "Microsoft Edge",
          Chrome: "Google/Chrome",
        })
      : within(join(userFolder(host), ".config"), {
          Edge: "microsoft-edge",
          Chrome: "google-chrome",
          Chromium: "chromium",
        });
  return [...roots, ...own];
}

export function isChosen(host: Host, { name, path, stores }: BrowserProfile, chosen: string[]): boolean {
  return chosen.some(
    (entry) => fold(entry.replace("\\", "/")) === fold(name) || [path, ...stores].includes(absolutePath(host, entry)),
  );
}

/** The profiles that hold Teams, found by the names of their folders alone. `chosen` can name others by their path. */
export function discoverBrowserProfiles(host: Host, chosen: string[]): BrowserProfile[] {
  const usual = browserRoots(host).flatMap(([browser, root]) =>
    readableSubfolders(root).map((folder) => ({ name: `${browser}/${folder}`, path: join(root, folder) })),
  );
  const others = chosen
    .map((entry) => ({ name: entry, path: absolutePath(host, entry) }))
    .filter(({ path }) => !usual.some((profile) => profile.path === path));
  return [...usual, ...others]
    .map((profile) => ({ ...profile, stores: storesOfProfile(profile.path, readableSubfolders) }))
    .filter(({ stores }) => stores.length > 0);
}
