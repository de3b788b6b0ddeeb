// Checks the executable against two real caches from the public repository lxndrblz/forensicsim-data (commit 9653c94),
// which are not part of this project. The expected numbers come from two independent decoders.
//   bun tests/tools/check-real-caches.ts FOLDER [EXECUTABLE]
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";

const CACHES = {
  karelze_v_23306_3309_2530_1346: {
    archive: { messages: 43, written: 3, conversations: 2, earliest: "2021-08-07", latest: "2021-08-19" },
    phrases: { "Bom Dia Reaction": 1, Spongebob: 1 },
  },
  jane_doe_v_1_4_00_11161: {
    archive: {
      messages: 1484,
      written: 1481,
      conversations: 3,
      people: 3,
      earliest: "2021-05-30T09:48:12.916Z",
      latest: "2021-06-01T12:49:27.251Z",
    },
    phrases: {
      "Baker Street": 10,
      "Irene Adler": 12,
      "Sherlock Holmes": 27,
      "always the woman": 1,
      "No, that was not the point": 1,
      "Nothing to complain of": 1,
      我以前就知道他的一些情况: 1,
      "🐝": 1,
      "But your client Never mind him": 1,
    },
  },
};

const [folder, executable = "dist/teams"] = process.argv.slice(2);
if (!folder) {
  console.error(`usage: bun check-real-caches.ts <folder holding ${Object.keys(CACHES).join(" and ")}> [executable]`);
  process.exit(2);
}

function check(label, found, expected) {
  const same = typeof expected === "string" ? String(found).startsWith(expected) : found === expected;
  console.log(`${same ? "ok  " : "FAIL"} ${label}: ${found}${same ? "" : `, expected ${expected}`}`);
  if (!same) process.exitCode = 1;
}

for (const [name, { archive, phrases }] of Object.entries(CACHES)) {
  const home = mkdtempSync(join(tmpdir(), "teams-real-"));
  const teams = (...args) => {
    const child = Bun.spawnSync([resolve(executable), ...args, "--json", "--home", home]);
    if (!child.success) throw new Error(`teams ${args.join(" ")}: ${child.stderr}`);
    return JSON.parse(child.stdout.toString());
  };
  try {
    console.log(name);
    check("losses", JSON.stringify(teams("ingest", "--from", resolve(folder, name)).losses), "{}");
    const again = teams("ingest", "--full", "--from", resolve(folder, name));
    check("changed by a second ingest", again.added + again.updated, 0);
    const found = teams("doctor").archive;
    for (const [key, expected] of Object.entries(archive)) check(key, found[key], expected);
    for (const [phrase, count] of Object.entries(phrases))
      check(phrase, teams("search", phrase, "--phrase").total, count);
  } finally {
    rmSync(home, { recursive: true, force: true });
  }
}
