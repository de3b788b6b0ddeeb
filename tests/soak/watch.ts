import { readFileSync } from "node:fs";

const TICKS_PER_SECOND = 100;
const PAGES_PER_MEGABYTE = 256;

/**
 * Runs a program under a cap on resident memory and on CPU time, and kills it at either. The kernel's own limits are
 * on address space, of which the runtime reserves far more than it uses. Linux only.
 */
export async function runCapped(command, { megabytes, seconds, ...options }) {
  const child = Bun.spawn(command, { stdout: "pipe", stderr: "pipe", ...options });
  // The kernel's own peak starts from this process's size, so it is sampled.
  let peak = 0;
  const watch = setInterval(() => {
    if (child.exitCode !== null || child.signalCode !== null) return;
    const fields = readFileSync(`/proc/${child.pid}/stat`, "utf8").split(") ")[1].split(" ").map(Number);
    const [user, system, residentPages] = [fields[11], fields[12], fields[21]];
    peak = Math.max(peak, residentPages / PAGES_PER_MEGABYTE);
    if (peak > megabytes || user + system > seconds * TICKS_PER_SECOND) child.kill("SIGKILL");
  }, 10);
  const exited = child.exited.finally(() => clearInterval(watch));
  const [stdout, stderr, code] = await Promise.all([child.stdout.text(), child.stderr.text(), exited]);
  const { cpuTime } = child.resourceUsage();
  const used = { megabytes: Math.round(peak), seconds: Math.round(Number(cpuTime.total) / 10_000) / 100 };
  return { code, stdout, stderr, ...used };
}
