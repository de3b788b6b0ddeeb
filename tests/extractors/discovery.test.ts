import { cpSync, existsSync, renameSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { fixtureCache, STORE, Workspace } from "../support/workspace.ts";

test("finds every profile and Teams origin, and no other site", async () => {
  const teams = new Workspace();
  const work = teams.installCache("day-1");
  for (const host of [
    "gov.teams.microsoft.us",
    "teams.cloud.microsoft",
    "outlook.office.com",
    "teams.microsoft.com.example.org",
  ]) {
    cpSync(join(work, STORE), join(work, `https_${host}_0.indexeddb.leveldb`), { recursive: true });
  }
  teams.installCache("classic", "WV2Profile_tfl");
  const { sources } = await teams.json("doctor");
  expect(sources.map(({ description }) => description)).toEqual([
    "New Teams, personal, teams.microsoft.com",
    "New Teams, work or school, gov.teams.microsoft.us",
    "New Teams, work or school, teams.cloud.microsoft",
    "New Teams, work or school, teams.microsoft.com",
  ]);
  expect(existsSync(teams.home)).toBe(false);
});

test("finds the cache on macOS", async () => {
  const teams = new Workspace();
  teams.platform = "darwin";
  const root = "Library/Containers/com.microsoft.teams2/Data/Library/Application Support/Microsoft/MSTeams/EBWebView";
  cpSync(fixtureCache("classic"), join(teams.folder, root, "WV2Profile_tfw/IndexedDB"), { recursive: true });
  expect((await teams.json("ingest")).added).toBe(1);
});

test("--from takes a folder above a store, or a renamed store", async () => {
  const teams = new Workspace();
  const folder = teams.installCache("classic");
  expect((await teams.json("ingest", "--dry-run", "--from", "local")).added).toBe(1);
  renameSync(join(folder, STORE), join(teams.folder, "my copy"));
  expect((await teams.json("ingest", "--from", "my copy")).added).toBe(1);
  expect(await teams.find("café", "menu")).toEqual(["Café menu from classic Teams"]);
});

test.each([
  [["doctor"], 3],
  [["ingest"], 3],
  [["ingest", "--from", "."], 3],
  [["ingest", "--from", "nowhere"], 2],
  [["search", "x"], 3],
])("with no cache, %j gives a fix and exits %i", async (args, code) => {
  const teams = new Workspace();
  const result = await teams.run(...args);
  expect(result.code).toBe(code);
  expect(result.stdout + result.stderr).toContain("Fix: ");
  expect(existsSync(teams.home)).toBe(false);
});
