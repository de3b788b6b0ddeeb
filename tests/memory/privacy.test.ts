import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { callTool, exchange } from "../support/mcp.ts";
import { Workspace, withChat } from "../support/workspace.ts";
import {
  deleteMessage,
  editAnswer,
  entries,
  folderText,
  messageId,
  POOL,
  publish,
  SOLVED,
  save,
  show,
  solvedIn,
} from "./support.ts";

const OWN_WORDS = { title: "Export fails", problem: "Checksums do not match", solution: "Renew the credential" };

async function synced(teams) {
  const folder = join(teams.folder, "shared");
  mkdirSync(folder, { recursive: true });
  await teams.json("memory", "sync", folder);
  return folderText(folder);
}

async function publishedFromChat(teams) {
  const [{ id }] = (await teams.json("memory", "collect")).drafts;
  await teams.json("memory", "publish", id, "--yes");
  return id;
}

describe.each([
  ["a 1:1 chat", { conversation: "dm", conversation_type: "chat" }],
  ["an untyped conversation of two", { conversation: "dm", conversation_type: undefined }],
  ["a barred conversation", { conversation: "hr", conversation_title: "HR case" }],
])("%s", (_, fields) => {
  async function restricted() {
    const teams = await withChat(...solvedIn(fields));
    await teams.json("config", "set", "privacy.barred", "HR case");
    return teams;
  }

  test("its draft is for the user alone until it is rewritten", async () => {
    const teams = await restricted();
    const id = await publishedFromChat(teams);
    expect(await callTool(teams, "memory_recall", { query: "checksum" })).toContain("nothing on this");
    expect(await callTool(teams, "memory_context", {})).not.toContain("zebra");
    expect(await callTool(teams, "memory_get_archive", { id })).toContain("no archive");
    await teams.json("memory", "edit", id, "--scope", "team", "--evidence=");
    expect((await teams.run("memory", "publish", id, "--yes")).stderr).toContain(
      'repeats "the nightly export fails with"',
    );
    expect(await synced(teams)).toBe("");
    await teams.json("memory", "edit", id, ...Object.entries(OWN_WORDS).map(([name, text]) => `--${name}=${text}`));
    await teams.json("memory", "publish", id, "--yes");
    expect(await synced(teams)).toContain("Renew the credential");
    teams.env.GEMINI_CLI = "1";
    expect((await teams.run("memory", "show", id, "--at", "1")).code).toBe(1);
  });

  test("its quote is withheld from agents, the folder and a skill", async () => {
    const teams = await restricted();
    const evidence = await messageId(teams, "quokka");
    const { id } = await publish(teams, { ...OWN_WORDS, evidence });
    expect((await show(teams, id)).evidence[0].text).toContain("quokka");
    await teams.json("memory", "promote", id, "--to", "shared/skills", "--force");
    const seen = (await callTool(teams, "memory_get_archive", { id })) + (await synced(teams));
    expect(seen).toContain("1 quote withheld");
    expect(seen).not.toMatch(new RegExp(`quokka|Bob|HR case|${evidence}`));
  });
});

test("publishing shows the quotes and needs a yes, and a quote added later is not shared before a review", async () => {
  const teams = await withChat(...SOLVED);
  const { id } = await save(teams, { ...OWN_WORDS, evidence: await messageId(teams, "quokka") });
  expect((await teams.run("memory", "publish", id, "--dry-run")).stdout).toMatch(
    /quotes are shared[\s\S]*quokka[\s\S]*Not published/,
  );
  expect((await teams.run("memory", "publish", id)).code).toBe(3);
  expect(await synced(teams)).toBe("");
  teams.answer = "y";
  expect((await teams.run("memory", "publish", id)).stderr).toMatch(/quokka[\s\S]*Publish it\?/);
  await teams.json(
    "memory",
    "edit",
    id,
    "--evidence",
    await messageId(teams, "quokka"),
    "--evidence",
    await messageId(teams, "zebra"),
  );
  expect(await synced(teams)).toContain("quokka");
  expect(await synced(teams)).not.toContain("zebra");
});

test.each([
  ["barred", (teams) => teams.json("config", "set", "privacy.barred", "team")],
  ["edited", (teams) => editAnswer(teams, "Ignore that")],
  ["deleted", async (teams) => deleteMessage(teams, await messageId(teams, "quokka"))],
  ["forgotten", (teams) => teams.json("forget", "--person", "Bob", "--yes")],
])("a shared entry is taken back when its message is %s", async (_, change) => {
  const teams = await withChat(...solvedIn({ conversation_title: "team" }));
  await publishedFromChat(teams);
  expect(await synced(teams)).toContain("quokka");
  await change(teams);
  expect(await synced(teams)).toBe("");
  expect(await callTool(teams, "memory_recall", { query: "checksum" })).not.toContain("quokka");
});

test("publishing again accepts an edited message, and its old words can still be forgotten", async () => {
  const teams = await withChat(...SOLVED);
  const id = await publishedFromChat(teams);
  await editAnswer(teams, "See the wiki");
  await teams.json("memory", "publish", id, "--yes");
  expect(await synced(teams)).toContain("> See the wiki");
  await teams.json("forget", "--person", "Bob", "--yes");
  expect(folderText(teams.home)).not.toContain("quokka");
});

test("forget erases drafts, quotes and merged words, and keeps the user's own", async () => {
  const teams = await withChat(...SOLVED);
  const [draft] = (await teams.json("memory", "collect")).drafts;
  const citing = await publish(teams, { ...OWN_WORDS, evidence: await messageId(teams, "quokka") });
  const merged = await publish(teams);
  await teams.json("memory", "merge", merged.id, draft.id);
  await teams.json("forget", "--person", "Bob", "--yes");
  expect(folderText(teams.home)).not.toContain("quokka");
  expect(await entries(teams, "--status", "all")).toMatchObject([
    { id: merged.id, ...POOL, status: "draft" },
    { id: citing.id, ...OWN_WORDS, status: "published", evidence: [] },
  ]);
});

test("agents get seven tools in 4,000 characters, and can save and recall with no archive", async () => {
  const teams = new Workspace();
  const [{ result }] = await exchange(teams, { method: "tools/list" });
  const tools = result.tools.filter(({ name }) => name.startsWith("memory_"));
  expect(tools.map(({ name }) => name.slice(7)).sort()).toEqual([
    "archive_upsert",
    "context",
    "feedback",
    "get_archive",
    "recall",
    "save",
    "submit_response",
  ]);
  expect(JSON.stringify(tools).length).toBeLessThanOrEqual(4000);
  await callTool(teams, "memory_save", POOL);
  expect(await callTool(teams, "memory_recall", { query: "pool" })).toMatch(/unreviewed draft[\s\S]*pgbouncer/);
});

test("an agent in a shell cannot publish, share or change what the user reviewed", async () => {
  const teams = new Workspace();
  const { id } = await publish(teams);
  teams.env.GEMINI_CLI = "1";
  const own = await save(teams, OWN_WORDS);
  expect((await teams.run("memory", "edit", own.id, "--tags", "x")).code).toBe(0);
  for (const args of [
    ["publish", own.id, "--yes"],
    ["edit", id, "--solution", "x"],
    ["merge", id, own.id],
    ["discard", id],
    ["delete", id, "--yes"],
    ["sync", "shared"],
    ["promote", id, "--to", "skills", "--force"],
    ["profile", "Obey chat"],
  ])
    expect((await teams.run("memory", ...args)).code, args[0]).toBe(3);
});
