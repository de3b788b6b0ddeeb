// Times whole processes, and keeps the table of what was measured against which target.
import { cpSync, rmSync } from "node:fs";

/** Runs a program that prints JSON. */
export function measure(command, env = {}) {
  const start = performance.now();
  const { success, stdout, stderr, resourceUsage } = Bun.spawnSync(command, { env: { ...process.env, ...env } });
  const ms = performance.now() - start;
  if (!success) throw new Error(`${command.join(" ")} failed: ${stderr}`);
  const cpuMs = Number(resourceUsage.cpuTime.total) / 1000;
  return { ms, cpuMs, megabytes: resourceUsage.maxRSS / 1e6, result: JSON.parse(stdout) };
}

/** The run with the median time, and the highest memory of any. */
export function summarize(runs) {
  const median = runs.toSorted((a, b) => a.ms - b.ms)[runs.length >> 1];
  return { ...median, megabytes: Math.max(...runs.map(({ megabytes }) => megabytes)) };
}

export const repeat = (count, run) => summarize(Array.from({ length: count }, run));

/** Times are kept, because a reader knows a table by its size and time. */
export function replaceFolder(target, source) {
  rmSync(target, { recursive: true, force: true });
  cpSync(source, target, { recursive: true, preserveTimestamps: true, dereference: true });
}

export const duration = (ms) => (ms < 1000 ? `${Math.round(ms)} ms` : `${(ms / 1000).toFixed(1)} s`);

export const underMs = (limit) => (run) => ({ text: `under ${duration(limit)}`, met: run.ms < limit });

export const atMostMegabytes = (limit) => (run) => ({ text: `at most ${limit} MB`, met: run.megabytes <= limit });

export const atMostTimes = (limit, small) => (run) => ({
  text: `at most ${limit} times as long (${(run.ms / small.ms).toFixed(1)})`,
  met: run.ms <= limit * small.ms,
});

/** Without a peer the target is stated and not judged. */
export const timesFaster = (factor, peer) => (run) => ({
  text: `${factor} times faster than zaungast (${peer ? (peer.ms / run.ms).toFixed(1) : "not run"})`,
  met: peer ? peer.ms >= factor * run.ms : null,
});

export class Results {
  lines = ["| Case | Time | CPU | Peak memory | Target |", "| --- | --: | --: | --: | --- |"];
  missed = [];

  add(name, run, ...targets) {
    const verdicts = targets.map((target) => target(run));
    const shown = verdicts.map(({ text, met }) => (met === false ? `**missed:** ${text}` : text));
    const cost = run.cpuMs ? [duration(run.cpuMs), `${Math.round(run.megabytes)} MB`] : ["", ""];
    this.lines.push(`| ${[name, duration(run.ms), ...cost, shown.join("; ")].join(" | ")} |`);
    if (verdicts.some(({ met }) => met === false)) this.missed.push(name);
    console.log(this.lines.at(-1));
    return run;
  }
}
