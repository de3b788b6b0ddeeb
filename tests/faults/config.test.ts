import { expect, test } from "vitest";
import { Workspace } from "../support/workspace.ts";

test.each([
  ["no value", "zone ="],
  ["curly quotes", "zone = “UTC”"],
  ["no closing quote", 'zone = "UTC'],
  ["a heading used twice", "[privacy]"],
])("a config.toml with %s is refused by its line", async (_name, line) => {
  const teams = new Workspace();
  teams.write(
    "home/config.toml",
    `[privacy]\nbarred = [\n  "HR",\n]\n[time]\n${line}\n\n[digest]\nengine = "builtin"\n`,
  );
  expect(await teams.run("config", "list")).toMatchObject({
    code: 2,
    stderr: expect.stringContaining(`line 6 (${line})`),
  });
});
