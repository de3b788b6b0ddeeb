import { fileURLToPath } from "node:url";

/** The folder in which Bun keeps a compiled program's own files. */
const EMBEDDED = /\/\$bunfs\/|\/(~|%7E)BUN\//;

/** How another program starts this one, by absolute paths and without a shell. */
export function selfCommand(): string[] {
  if (EMBEDDED.test(import.meta.url)) return [process.execPath];
  const inPackage = (path: string): string => fileURLToPath(new URL(`../../${path}`, import.meta.url));
  // As src/launcher.js does, so that the caller's folder cannot supply a .env or a bunfig.toml.
  const flags = ["--no-env-file", "--no-install", "--no-warnings", `--config=${inPackage("bunfig.toml")}`];
  return [process.execPath, ...flags, inPackage("src/main.ts")];
}
