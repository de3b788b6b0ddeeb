#!/usr/bin/env node
// The npm entry point. It starts Bun so that the current folder's .env and bunfig.toml are not obeyed.
import { spawnSync } from "node:child_process";
import { statSync } from "node:fs";
import { createRequire } from "node:module";
import { fileURLToPath } from "node:url";

const require = createRequire(import.meta.url);
const inPackage = (path) => fileURLToPath(new URL(`../${path}`, import.meta.url));
const isWindows = process.platform === "win32";
const target = `${isWindows ? "windows" : process.platform}-${process.arch === "arm64" ? "aarch64" : process.arch}`;

function findBun() {
  for (const name of ["bun/bin/bun.exe", `@oven/bun-${target}/bin/bun${isWindows ? ".exe" : ""}`]) {
    try {
      const path = require.resolve(name);
      // After `npm install --ignore-scripts` the first one is only a small stub.
      if (statSync(path).size > 1_000_000) return path;
    } catch {
      // Not installed: try the next place.
    }
  }
  return "bun";
}

const flags = ["--no-env-file", "--no-install", "--no-warnings", `--config=${inPackage("bunfig.toml")}`];
const child = spawnSync(findBun(), [...flags, inPackage("src/main.ts"), ...process.argv.slice(2)], {
  stdio: "inherit",
});
if (child.error) console.error("teams needs Bun and cannot start it.\nFix: run `npm rebuild bun`, or put Bun on PATH.");
process.exitCode = child.error ? 3 : (child.status ?? 1);
