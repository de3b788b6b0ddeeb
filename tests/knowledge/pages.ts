import { readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";

export const read = (teams, path) => readFileSync(join(teams.folder, path), "utf8");

export const edit = (teams, path, change) => writeFileSync(join(teams.folder, path), change(read(teams, path)));

/** Every file of a folder, by its path. */
export function filesOf(teams, folder = "kb") {
  const names = readdirSync(join(teams.folder, folder), { recursive: true }).sort();
  const files = names.filter((name) => statSync(join(teams.folder, folder, name)).isFile());
  return Object.fromEntries(files.map((name) => [name, read(teams, join(folder, name))]));
}

/** The names and contents of all files. */
export const everything = (teams, folder = "kb") => JSON.stringify(filesOf(teams, folder));

/** A line of chat on a day of March 2026. */
export const on = (day, sender, text, more = {}) => ({ sender, text, timestamp: `2026-03-${day}:00Z`, ...more });
