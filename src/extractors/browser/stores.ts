// The IndexedDB that Teams writes in a private profile. The `cache` extractor reads it like the desktop's.
import { statSync } from "node:fs";
import { join } from "node:path";
import { listFolder } from "../../platform/paths.ts";
import { describeStore, readableSubfolders, storesOfProfile } from "../discovery.ts";
import type { Source } from "../extractor.ts";
import type { Profile } from "./profiles.ts";

export function profileStores({ path, tenant }: Profile, site: string): Source[] {
  const { protocol, hostname, port } = new URL(site);
  const folder = join(path, "Default");
  const stem = join(folder, "IndexedDB", `${protocol.slice(0, -1)}_${hostname}_${port || 0}`);
  const ofSite = [stem, `${stem}.indexeddb.leveldb`].filter((store) => listFolder(store).length > 0);
  const stores = new Set([...storesOfProfile(folder, readableSubfolders), ...ofSite]);
  // Not live: it changes only while one of these commands runs, and no other command should open it.
  return [...stores].map((store) => ({ ...describeStore(store, `Browser profile ${tenant}`), live: false }));
}

/** Changes whenever Teams writes. */
export function storeSignature(profile: Profile, site: string): string[] {
  return profileStores(profile, site).flatMap(({ path }) =>
    listFolder(path).map(({ name }) => {
      const file = statSync(join(path, name), { throwIfNoEntry: false });
      return `${name} ${file?.size} ${file?.mtimeMs}`;
    }),
  );
}
