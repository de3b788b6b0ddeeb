// Runs Windows programs under the Wine 10 that .ci/get-wine.sh unpacks into $TEAMS_WINE. Wine 8 cannot run the exe.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { spawn } from "./executables.ts";

function wineFolder() {
  const folder = process.env.TEAMS_WINE;
  if (!folder) throw new Error("Set TEAMS_WINE to the folder that .ci/get-wine.sh filled, or run .ci/run.");
  return folder;
}

const program = (name) => join(wineFolder(), "usr/lib/wine", name);

const environment = () => ({
  WINEPREFIX: join(wineFolder(), "prefix"),
  LC_ALL: "C.UTF-8",
  WINEDEBUG: "-all",
  WINEDLLOVERRIDES: "mscoree,mshtml,winedbg.exe=d",
});

/** Starts Wine's services detached from any pipe of ours, which they would otherwise hold open. */
export function startWine() {
  const options = { env: { ...process.env, ...environment() }, stdio: ["ignore", "ignore", "ignore"] };
  if (!existsSync(join(environment().WINEPREFIX, "system.reg"))) {
    Bun.spawnSync([program("wine64"), "wineboot", "-i"], options);
    Bun.spawnSync([program("wineserver"), "-w"], options);
  }
  Bun.spawnSync([program("wineserver"), "-p60"], options);
  Bun.spawnSync([program("wine64"), "cmd", "/c", "exit"], options);
}

export const windowsPath = (path) => `Z:${path.replaceAll("/", "\\")}`;

/** For a program that keeps running. */
export const underWine = (command) => ({ command: [program("wine64"), ...command], env: environment() });

export const wine = (command, { env = {}, ...options } = {}) =>
  spawn([program("wine64"), ...command], { env: { ...environment(), ...env }, ...options });
