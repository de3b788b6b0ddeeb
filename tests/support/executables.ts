import { existsSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "./workspace.ts";

export function builtExecutable(name) {
  const path = join(ROOT, "dist", name);
  if (!existsSync(path)) throw new Error(`${path} is missing: run \`npm run compile\` first.`);
  return path;
}

/** Runs a program to its end. `env` is added to this process's environment. */
export async function spawn(command, { env = {}, cwd, stdin } = {}) {
  const input = stdin === undefined ? "ignore" : Buffer.from(stdin);
  const child = Bun.spawn(command, {
    env: { ...process.env, ...env },
    cwd,
    stdin: input,
    stdout: "pipe",
    stderr: "pipe",
  });
  const [stdout, stderr, code] = await Promise.all([child.stdout.text(), child.stderr.text(), child.exited]);
  return { code, stdout, stderr };
}
