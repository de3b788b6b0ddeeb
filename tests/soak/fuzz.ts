// The long run of the parsers' properties: `npm run fuzz [-- NAME ...]`. Each runs in a process of its own, which is
// killed if it hangs or its memory runs away. SEED is the first seed, and FUZZ_SECONDS the CPU time for each parser.
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { checkProperty, PROPERTIES } from "../faults/properties.ts";
import { measureGrowth } from "./long-text.ts";
import { runCapped } from "./watch.ts";

const MEGABYTES = 1000;
const LONG_TEXT = { characters: 400_000, seconds: 600 };
const seconds = Number(process.env.FUZZ_SECONDS ?? 15);
const firstSeed = Number(process.env.SEED ?? Date.now() % 1_000_000_000);

async function fuzz(name, folder) {
  let rounds = 0;
  while (process.cpuUsage().user + process.cpuUsage().system < seconds * 1e6)
    await checkProperty(name, firstSeed + rounds++, folder);
  return { rounds };
}

async function supervise(name) {
  const folder = mkdtempSync(join(tmpdir(), "teams-fuzz-"));
  const result = await runCapped([process.execPath, "--no-warnings", import.meta.path, name], {
    megabytes: MEGABYTES,
    seconds: name === "long-text" ? LONG_TEXT.seconds : seconds + 10,
    env: { ...process.env, SEED: String(firstSeed), FUZZ_FOLDER: folder },
  });
  rmSync(folder, { recursive: true, force: true });
  console.log(`${name}: ${result.stdout.trim()}, ${result.megabytes} MB, ${result.seconds} s`);
  if (result.code === 0) return;
  console.log(`FAILED with exit ${result.code}\n${result.stderr}`);
  process.exitCode = 1;
}

const [names, folder] = [process.argv.slice(2), process.env.FUZZ_FOLDER];
if (folder) {
  const result = await (names[0] === "long-text"
    ? measureGrowth(LONG_TEXT.characters, folder)
    : fuzz(names[0], folder));
  console.log(JSON.stringify(result));
  if (result.superlinear?.length > 0) process.exitCode = 1;
} else {
  console.log(`seed: ${firstSeed}`);
  for (const name of names.length > 0 ? names : [...Object.keys(PROPERTIES), "long-text"]) await supervise(name);
}
