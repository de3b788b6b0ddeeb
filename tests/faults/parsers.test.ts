// The first seeds of `npm run fuzz`.
import { test } from "vitest";
import { scratchFolder } from "../support/workspace.ts";
import { checkProperty, PROPERTIES } from "./properties.ts";

test.each(Object.keys(PROPERTIES))("%s: sound input comes back, and damaged input is refused cleanly", async (name) => {
  const folder = scratchFolder();
  for (let seed = 0; seed < PROPERTIES[name][1]; seed++) await checkProperty(name, seed, folder);
});
