// Builds dist/teams.exe, dist/teams for this machine, and their SHA-256. With --native, only the one for this machine.
import { existsSync, mkdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";

const root = join(import.meta.dirname, "..");
const FLAGS = [
  "--compile",
  "--minify",
  "--bytecode",
  "--format=esm",
  "--sourcemap",
  // A command then loads only its own code.
  "--splitting",
  // Without these two the exe would obey the current folder's .env and run its bunfig.toml preload.
  "--no-compile-autoload-dotenv",
  "--no-compile-autoload-bunfig",
  "--compile-exec-argv=--no-warnings",
];
const ENTRY_POINTS = ["src/main.ts", "src/ingest/read-worker.ts"];

const targets = new Map([["teams.exe", ["--target=bun-windows-x64"]]]);
if (process.platform !== "win32") {
  if (process.argv.includes("--native")) targets.clear();
  targets.set("teams", []);
}

mkdirSync(join(root, "dist"), { recursive: true });
const sums: string[] = [];
for (const [name, flags] of targets) {
  const file = join(root, "dist", name);
  const command = [process.execPath, "build", ...FLAGS, ...flags, ...ENTRY_POINTS, "--outfile", file];
  const build = Bun.spawnSync(command, { cwd: root, stdout: "ignore", stderr: "inherit" });
  if (!build.success || !existsSync(file)) throw new Error(`${name} was not built`);
  // The maps are embedded too, for TEAMS_DEBUG; the copies beside the exe are not needed.
  for (const map of new Bun.Glob("*.map").scanSync({ cwd: join(root, "dist"), absolute: true })) rmSync(map);
  const sum = `${Bun.CryptoHasher.hash("sha256", await Bun.file(file).bytes(), "hex")}  ${name}\n`;
  writeFileSync(`${file}.sha256`, sum);
  sums.push(sum);
}
writeFileSync(join(root, "dist", "SHA256SUMS"), sums.join(""));
console.log(sums.join("").trimEnd());
