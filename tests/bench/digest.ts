// Times the ledger's commands once the first run has read every message.
// Run as `bun tests/bench/digest.ts <executable> <home>`. Exits 1 if a digest of one day takes 200 ms or more.
import { resolve } from "node:path";

const BUDGET_MS = 200;
const RUNS = 7;
const [executable, home] = process.argv.slice(2).map((path) => resolve(path));
const env = { ...process.env, TEAMS_HOME: home, TEAMS_MAX_AGE: "off" };

function run(...args) {
  const start = performance.now();
  const { exitCode, stdout, stderr, resourceUsage } = Bun.spawnSync([executable, ...args], { env });
  if (exitCode !== 0) throw new Error(`teams ${args.join(" ")}: ${stderr}`);
  return { stdout, wall: performance.now() - start, cpu: Number(resourceUsage.cpuTime.total) / 1000 };
}

function medianOf(...args) {
  const runs = Array.from({ length: RUNS }, () => run(...args));
  const median = (key) => Math.round(runs.map((each) => each[key]).sort((a, b) => a - b)[RUNS >> 1]);
  console.log(`${args.join(" ").padEnd(24)} ${median("wall")} ms, ${median("cpu")} ms of CPU`);
  return median("wall");
}

env.TEAMS_NOW = JSON.parse(run("digest", "--json").stdout).coverage.latest;
const day = medianOf("digest");
medianOf("digest", "--since", "last");
medianOf("digest", "--since", "7d");
medianOf("actions", "--mine");
medianOf("open-questions");
process.exit(day < BUDGET_MS ? 0 : 1);
