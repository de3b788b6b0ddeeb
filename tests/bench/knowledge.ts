// Times `kb build` on a copy of an archive: the first build without its last day, then the update with that day.
// Run as `bun tests/bench/knowledge.ts <executable> <home>`. Exits 1 if they take 15 s or 1 s or more.
import { Database } from "bun:sqlite";
import { mkdirSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";

const [executable, source] = process.argv.slice(2).map((path) => resolve(path));
const scratch = mkdtempSync(join(tmpdir(), "teams-bench-"));
const [home, folder] = ["home", "kb"].map((name) => join(scratch, name));
const env = { ...process.env, TEAMS_HOME: home, TEAMS_MAX_AGE: "off" };

function timed(label, ...args) {
  const start = performance.now();
  const { exitCode, stdout, stderr, resourceUsage } = Bun.spawnSync([executable, ...args, "--json"], { env });
  const wall = Math.round(performance.now() - start);
  if (exitCode !== 0) throw new Error(`teams ${args.join(" ")}: ${stderr}`);
  const { pages, created, updated } = JSON.parse(stdout);
  const written = pages ? `, ${created.length + updated.length} of ${pages} pages written` : "";
  console.log(
    `${label.padEnd(34)} ${wall} ms, ${Math.round(Number(resourceUsage.cpuTime.total) / 1000)} ms of CPU${written}`,
  );
  return wall;
}

function inArchive(path, work) {
  const db = new Database(path);
  const result = work(db);
  db.close(true);
  return result;
}

/** The last day's messages leave and come back as an ingest would change them: with a new revision. */
function setLastDay(isPresent) {
  const sql = `UPDATE messages SET deleted_timestamp = ?1, revision = (SELECT value FROM meta WHERE key = 'revision')
    WHERE timestamp > (SELECT max(timestamp) - 86400000 FROM messages) AND deleted_timestamp IS ?2 RETURNING id`;
  return inArchive(join(home, "teams.db"), (db) => {
    // Readers note this counter as their progress. A revision beyond it would be new to them at every run.
    db.run("UPDATE meta SET value = value + 1 WHERE key = 'revision'");
    return db.query(sql).all(...(isPresent ? [null, 1] : [1, null])).length;
  });
}

try {
  mkdirSync(home);
  inArchive(join(source, "teams.db"), (db) => db.run("VACUUM INTO ?", [join(home, "teams.db")]));
  setLastDay(false);
  timed("bringing the ledger up to date", "decisions", "--limit", "1");
  const first = timed("first build", "kb", "build", folder);
  timed("build with nothing new", "kb", "build", folder);
  const update = timed(`update after ${setLastDay(true)} messages`, "kb", "build", folder);
  process.exitCode = first < 15_000 && update < 1000 ? 0 : 1;
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
