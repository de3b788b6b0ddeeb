import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { withLocalModel } from "../support/local-model.ts";
import { skillProblems } from "../support/skill-problems.ts";
import { withCache, withChat } from "../support/workspace.ts";
import { edit, on, read } from "./pages.ts";

const SKILL = "skills/colleague-alice/SKILL.md";
const sample = () =>
  withChat(
    on("02T09:00", "Alice", "Decision: we will use Postgres for billing. That is because refunds need row locks."),
    on("03T09:00", "Bob", "PR 12 is ready for review"),
    on("03T09:05", "Alice", "Please add tests for the refund path"),
    on("03T09:06", "Alice", "this PR also needs a screenshot"),
    on("03T09:07", "Alice", "and please add a screenshot of the PR's empty state"),
    on("04T09:00", "Carol", "帮忙评审一下这个改动"),
    on("04T09:05", "Alice", "麻烦补一下单测"),
    on("05T09:00", "Alice", "Always take a database snapshot before running a migration"),
    on("06T09:00", "Bob", "Which Postgres version does staging run?"),
    on("06T09:02", "Alice", "Staging runs Postgres 16."),
    on("07T09:00", "Alice", "as usual, database snapshot first and then the migration"),
    on("08T09:00", "Alice", "Decision: we will buy the zebra licence.", {
      conversation: "dm",
      conversation_type: "chat",
    }),
  );
const distill = (teams, ...flags) => teams.json("colleague", "distill", "Alice", "--to", "skills", ...flags);
const NEWS = on("09T09:00", "Alice", "Decision: we will move the walrus service to Frankfurt.", {
  conversation: "infra",
});
const sectionOf = (text, name) => text.split(`teams:begin ${name} `)[1].split("teams:end")[0];

test("a skill is valid, and every claim is quoted, dated and cited", async () => {
  const teams = await sample();
  const { claims, enough_evidence } = await distill(teams);
  const text = read(teams, SKILL);
  expect([enough_evidence, skillProblems(text, "colleague-alice")]).toEqual([true, []]);
  expect(sectionOf(text, "areas")).toContain("Active in Postgres");
  expect(sectionOf(text, "knows")).toContain("Staging runs Postgres 16");
  expect(sectionOf(text, "decisions")).toMatch(/giving a reason[\s\S]*refunds need row locks/);
  expect(sectionOf(text, "procedures")).toMatch(/2026-03-07[\s\S]*2026-03-05/);
  for (const { message_id, quote } of claims.flatMap(({ evidence }) => evidence)) {
    const [message] = (await teams.json("evidence", message_id)).messages;
    expect(message.text).toContain(quote);
    expect(text).toContain(`${message.sender}, ${message.timestamp.slice(0, 10)}, team, \`${message_id}\``);
  }
});

test("a habit needs separate threads", async () => {
  const teams = await sample();
  await distill(teams);
  expect(sectionOf(read(teams, SKILL), "reviews")).toMatch(/Asked for tests in 2 separate threads/);
  expect(sectionOf(read(teams, SKILL), "reviews")).not.toContain("screenshot");
});

test("with too little evidence it says so", async () => {
  const teams = await withChat("Alice: lunch at noon works for me");
  expect(await distill(teams)).toMatchObject({ enough_evidence: false, claims: [] });
  expect(read(teams, SKILL)).toContain("Too little evidence");
  expect(read(teams, SKILL)).not.toContain("## Areas");
});

test("1:1 chats need asking for, and a rollback brings back neither them nor barred words", async () => {
  const teams = await sample();
  await teams.chat(NEWS);
  await distill(teams, "--include-private");
  expect(read(teams, SKILL)).toMatch(/walrus[\s\S]*zebra/);
  await distill(teams);
  await teams.json("bar", "infra");
  expect(await teams.json("colleague", "rollback", "Alice")).toMatchObject({ version: 1 });
  expect(read(teams, SKILL)).not.toMatch(/walrus|zebra/);
});

test("updates are versioned with a diff and a rollback, and corrections survive both", async () => {
  const teams = await sample();
  const { claims } = await distill(teams);
  expect(await distill(teams)).toMatchObject({ version: 1, changed: false });
  const routine = claims.find(({ section }) => section === "procedures").evidence[0].message_id;
  edit(
    teams,
    SKILL,
    (text) =>
      `${text.replace("Staging runs Postgres 16.", "Staging runs 17 now.")}\nShe left billing.\n- drop ${routine}\n`,
  );
  await teams.chat(NEWS);
  expect(await distill(teams)).toMatchObject({ version: 2, edited: [expect.any(String)] });
  expect((await teams.run("colleague", "diff", "Alice")).stdout).toMatch(/- procedures[\s\S]*\+ decisions.*\n.*walrus/);
  expect(read(teams, SKILL)).toMatch(/17 now[\s\S]*walrus[\s\S]*She left billing/);
  await teams.json("colleague", "rollback", "Alice");
  expect(read(teams, SKILL)).toMatch(/version: "1"[\s\S]*17 now[\s\S]*She left billing/);
  expect(read(teams, SKILL)).not.toMatch(/walrus|snapshot/);
  expect((await teams.run("colleague", "rollback", "Alice")).code).toBe(1);
});

test("forgetting empties the stored versions, and one command removes the skill even then", async () => {
  const teams = await sample();
  await distill(teams);
  await teams.json("forget", "--person", "Alice", "--yes");
  expect(readFileSync(join(teams.home, "teams.db")).includes("row locks")).toBe(false);
  await teams.json("colleague", "remove", "Alice");
  expect(existsSync(join(teams.folder, "skills/colleague-alice"))).toBe(false);
  expect((await teams.run("colleague", "diff", "Alice")).code).toBe(1);
});

test("a skill that somebody else wrote is not touched", async () => {
  const teams = await sample();
  teams.write(SKILL, "mine");
  expect((await teams.run("colleague", "distill", "Alice", "--to", "skills")).code).toBe(3);
  expect(read(teams, SKILL)).toBe("mine");
});

test("a model's claims pass the same rules, and it is not asked again for the same messages", async () => {
  const teams = await sample();
  const calls = await withLocalModel(teams, ({ payload }) => {
    const cite = (quote) => ({
      message_id: (payload.messages.find(({ text }) => text.includes(quote)) ?? payload.messages[0]).id,
      quote,
    });
    const claim = (section, text, ...quotes) => ({ section, text, evidence: quotes.map(cite) });
    return {
      claims: [
        claim("reviews", "Wants changes to come with tests.", "add tests", "补一下单测"),
        claim("reviews", "Wants pictures.", "needs a screenshot", "add a screenshot"),
        claim("reviews", "Is a perfectionist.", "add tests", "补一下单测"),
        claim("knows", "I know staging.", "Staging runs"),
        claim("knows", "Knows Kafka.", "Kafka is my thing"),
        claim("knows", "Asked about versions.", "Which Postgres version"),
      ],
    };
  });
  const { claims } = await distill(teams, "--engine", "local-llm");
  expect(claims.filter(({ model }) => model).map(({ text }) => text)).toEqual(["Wants changes to come with tests."]);
  expect(await distill(teams, "--engine", "local-llm")).toMatchObject({ changed: false });
  expect(calls).toHaveLength(1);
  expect(calls[0].input).not.toContain("zebra");
});

test("every id that a skill cites from Teams links back to it", async () => {
  const teams = await withCache("day-1");
  const { decisions } = await teams.json("decisions", "--since", "2000-01-01", "--status", "confirmed");
  const { path, claims } = await teams.json(
    "colleague",
    "distill",
    decisions[0].participants[0],
    "--to",
    "skills",
    "--include-private",
  );
  const ids = [...new Set(claims.flatMap(({ evidence }) => evidence.map(({ message_id }) => message_id)))];
  const { messages } = await teams.json("evidence", ...ids);
  const text = await Bun.file(path).text();
  expect(messages.length).toBeGreaterThan(0);
  for (const { id, link } of messages) {
    expect(text).toContain(`, [${id}]\n`);
    expect(text).toContain(`\n[${id}]: ${link}\n`);
  }
});

test("barring names the skill, and the scheduled run takes that conversation out of it and adds nothing", async () => {
  const teams = await sample();
  await teams.chat(NEWS);
  const { path } = await distill(teams);
  const before = read(teams, SKILL);
  await teams.chat(on("10T09:00", "Alice", "Decision: we will retire the otter cluster."));
  await teams.run("schedule", "run");
  expect(read(teams, SKILL)).toBe(before);
  expect(before).toContain("walrus");

  expect((await teams.run("bar", "infra")).stdout).toContain(join(path, ".."));
  await teams.run("schedule", "run");
  expect(read(teams, SKILL)).not.toMatch(/walrus|otter/);
  expect(read(teams, SKILL)).toContain("Postgres");
});
