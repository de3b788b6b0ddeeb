import { rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { withChat } from "../support/workspace.ts";
import { everything } from "./pages.ts";

test("a build without new messages still follows files, settings, corrections and the memory", async () => {
  const teams = await withChat("Alice: Decision: we will use Walrus for the session store.");
  const build = () => teams.json("kb", "build", "kb");
  const { pages } = await build();
  expect(await build()).toMatchObject({ pages, unchanged: pages });

  rmSync(join(teams.folder, "kb/decisions.md"));
  expect((await build()).created).toEqual(["decisions.md"]);

  await teams.json("config", "set", "kb.tools", "Walrus");
  expect((await build()).created).toEqual(["tools/walrus.md"]);

  const { entry } = await teams.json("memory", "save", "--problem", "Otters block the pipe", "--solution", "Flush it");
  await build();
  await teams.json("memory", "publish", entry.id);
  expect((await build()).created).toContain("memory.md");

  const { decisions } = await teams.json("decisions", "--since", "2026-01-01");
  await teams.json("item", "dismiss", decisions[0].id);
  await build();
  expect(everything(teams)).not.toContain("session store");
});
