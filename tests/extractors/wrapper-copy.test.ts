// The copy that an external tool reads holds Teams' sign-in data.
import { chmodSync, existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { ROOT, Workspace } from "../support/workspace.ts";

test
  .skipIf(process.platform === "win32")
  .each([
    ["fails", "exit 1"],
    ...["INT", "TERM", "HUP"].map((signal) => [`is ended by SIG${signal}`, `kill -${signal} $PPID; sleep 20`]),
  ])("the copy of the store is gone when an ingest through a tool %s", async (_, ending) => {
  const teams = new Workspace();
  teams.installCache("day-1");
  const [scratch, seen] = [join(teams.home, "tmp"), join(teams.folder, "seen")];
  const tool = teams.write("tool", `#!/bin/sh\ncp -r '${scratch}' '${seen}'\n${ending}\n`);
  chmodSync(tool, 0o755);
  await teams.json("config", "set", "backend.node", tool);
  const command = [process.execPath, join(ROOT, "src", "main.ts"), "ingest", "--backend", "zaungast"];
  const child = Bun.spawn(command, { env: { ...teams.env, PATH: process.env.PATH }, stderr: "ignore" });
  expect(await child.exited).not.toBe(0);
  const copies = (folder) =>
    existsSync(folder) ? readdirSync(folder, { recursive: true }).filter((name) => name.endsWith("CURRENT")) : [];
  expect(copies(seen)).toHaveLength(1);
  expect(copies(scratch)).toEqual([]);
});
