import { mkdirSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { replaceFile } from "../../src/platform/replace-file.ts";
import { scratchFolder } from "../support/workspace.ts";

test("a file that cannot be replaced leaves no copy of the new text beside it", () => {
  const folder = scratchFolder();
  mkdirSync(join(folder, "settings.json"));
  expect(() => replaceFile(join(folder, "settings.json"), "a key")).toThrow();
  expect(readdirSync(folder)).toEqual(["settings.json"]);
});
