// Times ask, search, thread and evidence as whole processes, on an archive that is already ingested.
// Run as `bun tests/bench/ask.ts <executable> <home with 100,000 messages> [home with 1,000,000]`. Exits 1 over budget.
import { resolve } from "node:path";

const RUNS = 7;
const BUDGET_MS = { ask: 150, search: 50, thread: 50, evidence: 50 };
const [executable, home, largeHome] = process.argv.slice(2).map((path) => resolve(path));

function run(folder, args, now = "") {
  const env = { ...process.env, TEAMS_HOME: folder, TEAMS_MAX_AGE: "off", TEAMS_TZ: "UTC", TEAMS_NOW: now };
  const start = performance.now();
  const { success, stdout, stderr, resourceUsage } = Bun.spawnSync([executable, "--json", ...args], { env });
  const wall = performance.now() - start;
  if (!success) throw new Error(`${args.join(" ")} failed: ${stderr}`);
  return { wall, cpu: Number(resourceUsage.cpuTime.total) / 1000, result: JSON.parse(stdout) };
}

const { messages: sample, coverage } = run(home, ["recent", "--since", "all", "--limit", "1000"]).result;

function time(folder, args) {
  // The first run fills the file cache and brings the ledger up to date.
  const runs = Array.from({ length: RUNS + 1 }, () => run(folder, args, coverage.latest)).slice(1);
  const median = (key) => runs.map((one) => one[key]).sort((a, b) => a - b)[(RUNS - 1) / 2];
  const { total, messages } = runs[0].result;
  const figures = [median("wall"), median("cpu")].map((value) => value.toFixed(0).padStart(4));
  console.log(
    `${figures[0]} ms ${figures[1]} ms CPU ${String(total ?? messages.length).padStart(7)}  ${args.join(" ")}`,
  );
  return median("wall");
}

const ticket = sample.flatMap(({ text }) => text.match(/\b[A-Z]{2,}-\d+\b/) ?? [])[0];
const person = sample.find(({ from_me }) => !from_me).sender;
const common = run(home, ["search", "the", "--sort", "oldest", "--limit", "1000"]).result.messages;
const [longest] = [...Map.groupBy([...sample, ...common], ({ thread_id }) => thread_id).values()].sort(
  (a, b) => b.length - a.length,
);
const commands = [
  ...[[ticket], ["the"], ["the", "--phrase"], ["the", "to"], ["the", "release", "--any"], ["release"], ["确认"]].map(
    (words) => ["search", ...words],
  ),
  ["search", "the", "--since", "30d"],
  ["search", "the", "--person", person],
  ["search", "--mentions-me"],
  ["thread", sample[0].id],
  ["thread", longest[0].id],
  ["evidence", longest[0].id],
  ...[
    "总结我今天最重要的事情",
    "过去 24 小时有哪些 decision？",
    "哪些 action item 分配给我？",
    "dashboard 项目最近有什么变化？",
    `${person} 最近提到过哪些 blocker？`,
    "What did the release pipeline thread decide in the end?",
    "哪些问题还 unresolved？",
    `找到关于 ticket ${ticket} 的相关讨论`,
    "Give me a digest of last week with references",
    "When is the deadline for the release, and who will test the deploy pipeline?",
  ].map((question) => ["ask", question]),
];

const times = commands.map((args) => time(home, args));
const over = commands.filter((args, index) => times[index] > BUDGET_MS[args[0]]).map((args) => args.join(" "));
if (largeHome && time(largeHome, commands[0]) > 2 * times[0]) over.push("the ticket search on the large archive");
if (over.length > 0) console.log(`Over budget: ${over.join("; ")}`);
process.exit(over.length > 0 ? 1 : 0);
