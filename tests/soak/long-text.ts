// Runs everything that reads chat text over long and odd messages, and measures how its CPU time grows with them.
import assert from "node:assert/strict";
import { rmSync } from "node:fs";
import { join } from "node:path";
import { chain, message, mri } from "../../fixtures/builders/teams-records.ts";
import { writeStore } from "../../fixtures/builders/write-store.ts";
import { runCli } from "../../src/cli/cli.ts";
import { maskSecrets } from "../../src/text/secrets.ts";
import { ODD_TEXTS } from "../faults/odd-text.ts";

const COMMANDS = [
  ...["ingest --from cache", "search build", "recent --since all", "thread ID", "evidence ID", "ask build"],
  ...["digest --since all", "digest --since all --markdown", "digest --since all --engine gemini --preview"],
  ...["report --since all", "kb build kb", "colleague distill Bob --to skills", "memory collect"],
  ...["export --conversation Bob", "pack next --since all"],
];
const GROWTH = 8;
/** Linear work grows 8 times and quadratic work 64 times. */
const MOST_GROWTH = 24;
/** A cost can also jump once, as when a large store starts the worker. Quadratic work goes on growing, 4 times for double. */
const MOST_WHEN_DOUBLED = 3;
/** Below this, warming up and collecting garbage outweigh the work. */
const NOISE_MS = 500;

/** A problem, its solution and a promise, as plain text and as markup, each ending in `text`. */
function conversation(text) {
  const bob = { imDisplayName: "Bob Lee", creator: mri(3) };
  const plain = (words) => ({ messageType: "Text", content: `${words} ${text}` });
  return [
    message(1, "", plain("The build fails with an error, how do I fix it?")),
    message(2, "", { ...plain("We decided to restart the build server."), ...bob }),
    message(3, "Thanks, that fixed it"),
    message(4, `I will ship the build by Friday ${text}`, bob),
    message(5, text, bob),
  ].map((record) => chain([record]));
}

async function cpuTimes(text, folder) {
  // All the texts share this process. The garbage of earlier ones must not count against its cap, though a leak does.
  await Bun.sleep(0);
  Bun.gc(true);
  rmSync(folder, { recursive: true, force: true });
  writeStore(join(folder, "cache", "https_teams.microsoft.com_0"), conversation(text));
  const env = { TEAMS_HOME: join(folder, "home"), HOME: folder, TEAMS_MAX_AGE: "off", TEAMS_NOW: "2026-05-29T12:00Z" };
  const times = {};
  const timed = async (name, work) => {
    const start = process.cpuUsage();
    await work();
    times[name] = process.cpuUsage(start).user / 1000;
  };
  let id = null;
  const terminal = {
    stdout: { columns: 100, write: (output) => (id ??= /m_[0-9a-z]{12}/.exec(output)?.[0]) },
    stderr: { columns: null, write() {} },
  };
  await timed("masking", () => maskSecrets(text));
  for (const command of COMMANDS) {
    const run = () => runCli(command.replace("ID", id).split(" "), { platform: "linux", env, cwd: folder }, terminal);
    await timed(command, async () => assert.equal(await run(), 0, command));
  }
  return times;
}

/** Returns what grows faster than its text, and the slowest single step. */
export async function measureGrowth(length, folder) {
  const superlinear = [];
  let slowest = { ms: 0 };
  await cpuTimes("loads the code", folder);
  for (const { name, ofLength } of ODD_TEXTS) {
    const long = await cpuTimes(ofLength(length), folder);
    let short = null;
    for (const [step, ms] of Object.entries(long)) {
      if (ms > slowest.ms) slowest = { text: name, step, ms: Math.round(ms) };
      if (ms < NOISE_MS) continue;
      short ??= await cpuTimes(ofLength(length / GROWTH), folder);
      if (ms <= MOST_GROWTH * short[step]) continue;
      const doubled = (await cpuTimes(ofLength(2 * length), folder))[step];
      if (doubled > MOST_WHEN_DOUBLED * ms)
        superlinear.push(`${step} on ${name}: ${short[step]}, ${ms}, ${doubled} ms`);
    }
  }
  return { texts: ODD_TEXTS.length, steps: COMMANDS.length + 1, slowest, superlinear };
}
