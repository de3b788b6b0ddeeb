// Runs another program: never through a shell, always under a deadline, and leaving none of its children behind.
import { describeError, systemCode, TeamsError } from "../errors.ts";

export interface ProgramCall {
  /** The program and its arguments. */
  command: string[];
  /** The whole environment; nothing else is inherited. */
  env: Record<string, string | undefined>;
  timeoutMs: number;
  cwd?: string;
  /** Written at once and then closed. */
  stdin?: string | Uint8Array;
  /** For each of the two streams. The default is 32 MiB. */
  maxOutputBytes?: number;
}

export interface ProgramResult {
  /** Null if the program was killed. */
  code: number | null;
  /** Bytes, because Windows programs print in the machine's code page. */
  stdout: Buffer;
  stderr: Buffer;
  /** Why we killed it, if we did. */
  stopped: "deadline" | "output_limit" | null;
}

const MAX_OUTPUT_BYTES = 32 * 1024 * 1024;
/** How long a child that outlived the program may keep its pipes open. */
const PIPE_GRACE_MS = 1000;
const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;
const IS_WINDOWS = process.platform === "win32";

export function killTree(child: Bun.Subprocess): void {
  try {
    if (!IS_WINDOWS) process.kill(-child.pid, "SIGKILL");
    // Windows finds the children only through a living parent, and may have given a dead one's id to another.
    else if (child.exitCode === null && child.signalCode === null) {
      const taskkill = `${process.env.SystemRoot ?? "C:\\Windows"}\\System32\\taskkill.exe`;
      Bun.spawnSync([taskkill, "/PID", String(child.pid), "/T", "/F"], { windowsHide: true, timeout: 10_000 });
    }
  } catch {
    // The group is already gone, or taskkill is not allowed; the program itself can still be ended.
  }
  child.kill("SIGKILL");
}

/** Runs `cleanUp` if this process ends or is interrupted before the returned function is called. */
export function onInterruption(cleanUp: () => void): () => void {
  const onSignal = (signal: NodeJS.Signals): void => {
    cancel();
    cleanUp();
    // Listening replaced the signal's default effect, so the last listener raises it again.
    if (process.listenerCount(signal) === 0) process.kill(process.pid, signal === "SIGHUP" ? "SIGTERM" : signal);
  };
  const cancel = (): void => {
    process.off("exit", cleanUp);
    for (const signal of SIGNALS) process.off(signal, onSignal);
  };
  // The latest goes first: a program is killed before the files that it writes are removed.
  (process as NodeJS.EventEmitter).prependListener("exit", cleanUp);
  for (const signal of SIGNALS) process.prependListener(signal, onSignal);
  return cancel;
}

function start({ command, env, cwd, stdin }: ProgramCall): Bun.ReadableSubprocess {
  try {
    return Bun.spawn(command, {
      env,
      cwd,
      stdin: stdin === undefined ? "ignore" : Buffer.from(stdin),
      stdout: "pipe",
      stderr: "pipe",
      // Its own process group, which can be killed as one.
      detached: !IS_WINDOWS,
      windowsHide: true,
    });
  } catch (error) {
    const cause = systemCode(error) === "ENOENT" ? "it was not found" : describeError(error);
    throw new TeamsError(
      "not_ready",
      `${command[0]} could not be started: ${cause}.`,
      "Check that it is installed and that you may run it.",
    );
  }
}

/** A failing exit code is a result. Only a program that cannot be started throws, with the code `not_ready`. */
export async function runProgram(call: ProgramCall): Promise<ProgramResult> {
  const child = start(call);
  let stopped: ProgramResult["stopped"] = null;
  const stop = (reason: ProgramResult["stopped"]): void => {
    stopped ??= reason;
    killTree(child);
  };
  const collect = async (reader: { read(): Promise<{ value?: Uint8Array }> }): Promise<Buffer> => {
    const chunks: Uint8Array[] = [];
    let room = call.maxOutputBytes ?? MAX_OUTPUT_BYTES;
    for (let { value } = await reader.read(); value; { value } = await reader.read()) {
      chunks.push(value.subarray(0, room));
      room -= value.length;
      if (room >= 0) continue;
      stop("output_limit");
      break;
    }
    return Buffer.concat(chunks);
  };

  const readers = [child.stdout.getReader(), child.stderr.getReader()] as const;
  const output = Promise.all([collect(readers[0]), collect(readers[1])]);
  const deadline = setTimeout(() => stop("deadline"), call.timeoutMs);
  const cancelGuard = onInterruption(() => killTree(child));
  await child.exited;
  clearTimeout(deadline);
  cancelGuard();
  killTree(child);
  const grace = setTimeout(() => Promise.allSettled(readers.map((reader) => reader.cancel())), PIPE_GRACE_MS);
  const [stdout, stderr] = await output.finally(() => clearTimeout(grace));
  return { code: stopped ? null : child.exitCode, stdout, stderr, stopped };
}
