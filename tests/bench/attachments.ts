// Indexes 1,000 small documents, and then files made to exhaust a reader. It builds its own archives.
// Run as `bun tests/bench/attachments.ts <executable>`. Exits 1 if the documents take 10 seconds or more.
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { docx, fixtureDocument, paragraph, xlsx, zip } from "../attachments/documents.ts";

const DOCUMENTS = 1000;
const BUDGET_SECONDS = 10;
const PROSE = "The rollout starts on Friday, 灰度发布期间错误率必须低于千分之一。\n".repeat(60);
const EXTREMES = {
  "bomb.docx": () => zip({ "word/document.xml": Buffer.alloc(200_000_000, " ") }),
  "long.docx": () => docx(paragraph("w", "灰度发布期间错误率必须低于千分之一").repeat(400_000)),
  "empty-rows.xlsx": () => xlsx("<row/>".repeat(16_000_000)),
  "long.txt": () => PROSE.repeat(9000),
};

// A child's peak memory starts at its parent's, so the large files are made by a process of their own.
if (process.argv[2] === "--write") {
  writeFileSync(process.argv[4], EXTREMES[process.argv[3]]());
  process.exit();
}

const executable = resolve(process.argv[2] ?? "dist/teams");
const scratch = mkdtempSync(join(tmpdir(), "teams-bench-"));

/** Shares the files in a new archive, and returns a way to time commands on it. */
function share(label, files) {
  const folder = join(scratch, label);
  mkdirSync(folder);
  const lines = files.map(([name, content]) => {
    writeFileSync(join(folder, name), content);
    const url = `https://contoso-my.sharepoint.com/personal/me/Documents/${name}`;
    return JSON.stringify({
      id: name,
      conversation: "team",
      sender: "Me",
      is_me: true,
      timestamp: "2026-03-09T09:00:00Z",
      text: "see",
      attachments: [{ name, url }],
    });
  });
  writeFileSync(join(folder, "chat.jsonl"), lines.join("\n"));
  const run = (...args) => {
    const start = performance.now();
    const env = { ...process.env, TEAMS_HOME: join(folder, "home"), OneDriveCommercial: folder };
    const { success, stdout, stderr, resourceUsage } = Bun.spawnSync([executable, "--json", ...args], { env });
    if (!success) throw new Error(`${args.join(" ")} failed: ${stderr}`);
    const seconds = (performance.now() - start) / 1000;
    const figures = `${seconds.toFixed(2)} s, ${(Number(resourceUsage.cpuTime.total) / 1e6).toFixed(2)} s CPU, ${Math.round(resourceUsage.maxRSS / 2 ** 20)} MiB`;
    return { result: JSON.parse(stdout), seconds, figures };
  };
  run("ingest", "--from", join(folder, "chat.jsonl"));
  return run;
}

try {
  const samples = [
    ...["plan.docx", "review.pptx", "budget.xlsx", "budget-gbk.csv", "plan.pdf"].map((name) => [
      name,
      fixtureDocument(name),
    ]),
    ["notes.txt", PROSE],
    ["notes.md", PROSE],
    ["call.vtt", `WEBVTT\n\n${"00:00:01.000 --> 00:00:02.000\n<v Li Na>我们周五上线。</v>\n\n".repeat(60)}`],
  ];
  const run = share(
    "documents",
    Array.from({ length: DOCUMENTS }, (_, index) => {
      const [name, content] = samples[index % samples.length];
      return [`${index}-${name}`, content];
    }),
  );
  const first = run("attachments", "index");
  console.log(`index, ${first.result.indexed} of ${DOCUMENTS} documents read: ${first.figures}`);
  console.log(`index, nothing changed: ${run("attachments", "index").figures}`);
  const search = run("search", "错误率");
  console.log(`search, ${search.result.total} matches: ${search.figures}`);
  if (first.seconds >= BUDGET_SECONDS || first.result.indexed < DOCUMENTS) process.exitCode = 1;

  for (const name of Object.keys(EXTREMES)) {
    const run = share(name, [[name, ""]]);
    Bun.spawnSync([process.execPath, import.meta.path, "--write", name, join(scratch, name, name)]);
    const { result, figures } = run("attachments", "index");
    console.log(`${name}, ${Object.keys(result.skipped)[0] ?? "read in part"}: ${figures}`);
  }
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
