import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { Workspace, withChat } from "../support/workspace.ts";

test.each([
  [["serch", "x"], "teams search"],
  [["constructor"], "no command"],
  [["ingest", "--dryrun"], "--dry-run"],
  [["ingest", "--from", "--dry-run"], "needs a value"],
  [["recent", "--since", "7d", "--since", "1d"], "twice"],
  [["recent", "--since", "yesturday"], "2026-03-09"],
  [["recent", "--limit", "1001"], "1 to 1000"],
  [["recent", "--tz", "Mars/Base"], "Asia/Shanghai"],
  [["recent", "stray"], "not expected"],
  [["thread"], "ID is missing"],
  [["config", "set", "digest.engin", "x"], "digest.engine"],
])("%j exits 2 with a fix", async (args, hint) => {
  const { code, stdout, stderr } = await (await withChat("Alice: hello")).run(...args);
  expect({ code, stdout }).toEqual({ code: 2, stdout: "" });
  expect(stderr).toMatch(/^Error: .*\nFix: .*\n$/);
  expect(stderr).toContain(hint);
});

test("with --json an error is one document on stderr", async () => {
  const { stdout, stderr } = await new Workspace().run("search", "x", "--json");
  expect(stdout).toBe("");
  expect(Object.keys(JSON.parse(stderr).error)).toEqual(["code", "message", "fix"]);
});

test("JSON is ASCII in a pipe, and --out writes UTF-8", async () => {
  const teams = await withChat("Alice: 预算 🐝");
  expect((await teams.run("search", "预算", "--json")).stdout).toMatch(/^[\n -~]+$/);
  expect((await teams.run("search", "预算", "--out", "out.txt")).stdout).toBe("");
  expect(readFileSync(join(teams.folder, "out.txt"), "utf8")).toContain("预算 🐝");
});

test("columns align with Chinese names, colour is for terminals, and chat cannot send escapes", async () => {
  const teams = await withChat("王思远: first", "Bob: second \u001b]0;title\u0007\u001b[2J\u202e");
  const piped = (await teams.run("recent", "--since", "all")).stdout;
  const column = (word) =>
    Bun.stringWidth(
      piped
        .split("\n")
        .find((line) => line.includes(word))
        .split(word)[0],
    );
  expect(column("first")).toBe(column("second"));
  expect(piped).not.toContain("\u001b");
  teams.columns = 100;
  const { stdout } = await teams.run("recent", "--since", "all");
  expect(["\u001b[36m", "\u001b[2J", "\u001b]", "\u202e"].map((code) => stdout.includes(code))).toEqual([
    true,
    false,
    false,
    false,
  ]);
});

test("config set keeps comments, and list says where a value comes from", async () => {
  const teams = new Workspace();
  const path = teams.write(
    "home/config.toml",
    Buffer.from('\ufeff# mine\r\n[refresh]\r\nmax_age = "1h"\r\n', "utf16le"),
  );
  await teams.json("config", "set", "digest.engine", "builtin");
  expect(readFileSync(path, "utf8")).toBe('# mine\n[refresh]\nmax_age = "1h"\n\n[digest]\nengine = "builtin"\n');
  const sources = Object.fromEntries(
    (await teams.json("config", "list")).settings.map(({ key, source }) => [key, source]),
  );
  expect(sources).toMatchObject({ "digest.engine": "file", "refresh.max_age": "environment" });
});

test("the demo shows a digest in both languages and leaves the user's folder alone", async () => {
  const teams = new Workspace();
  const { stdout } = await teams.run("demo");
  expect(stdout).toMatch(/Postgres[\s\S]*Try next/);
  expect(stdout).toContain("预算");
  expect(existsSync(teams.home)).toBe(false);
});
