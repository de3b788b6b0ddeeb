// Run by Node, on a copy of zaungast that is already built: <its folder> <store> [<a later day's store>].
// With one store it reads that and answers a search. With two it follows the first as it turns into the second.
import { cpSync, rmSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

const [folder, store, later] = process.argv.slice(2);
const library = createRequire(join(folder, "package.json")).resolve("libzaungast");
const { openLiveStore, openStore } = await import(pathToFileURL(library));

if (later) {
  const live = openLiveStore({ overrideDir: store });
  // Its first refresh fills a cache of parsed tables. The one that is timed is its best case.
  const before = live.refresh().counts.messages;
  rmSync(store, { recursive: true });
  cpSync(later, store, { recursive: true, preserveTimestamps: true });
  const start = performance.now();
  const after = live.refresh().counts.messages;
  console.log(JSON.stringify({ ms: performance.now() - start, added: after - before }));
  live.close();
} else {
  const opened = openStore(store);
  opened.messages.search({ query: "budget", limit: 20 });
  console.log(JSON.stringify({ messages: opened.meta.counts.messages }));
}
