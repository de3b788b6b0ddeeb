import { expect, test } from "vitest";
import { callTool } from "../support/mcp.ts";
import { withChat } from "../support/workspace.ts";

const TIMES = ["08T23:59:59", "09T00:00:00", "09T23:59:59", "10T08:00:00", "10T20:00:00", "11T09:00:00"];

async function withDays() {
  const teams = await withChat(...TIMES.map((time) => ({ timestamp: `2026-03-${time}Z`, text: time })), {
    timestamp: "2026-02-01T00:00:00Z",
    sender: "Me",
    text: "hello",
  });
  teams.env.TEAMS_NOW = "2026-03-11T18:00Z";
  return teams;
}

test.each([
  [["--until", "2026-03-09"], TIMES.slice(1, 3)],
  [["--until", "yesterday"], TIMES.slice(3, 5)],
  [["--until", "2026-03-10T08:00"], TIMES.slice(2, 4)],
  [["--until", "this week"], TIMES.slice(4)],
  [["--until", "all"], TIMES.slice(4)],
  [["--since", "24h", "--until", "yesterday"], TIMES.slice(4, 5)],
  [[], TIMES.slice(4)],
])("recent %j", async (flags, wanted) => {
  const { messages } = await (await withDays()).json("recent", ...flags);
  expect(messages.map(({ text }) => text).sort()).toEqual(wanted);
});

test.each([["digest"], ["digest", "--since", "last"]])("%s ends at --until", async (...command) => {
  const { period } = await (await withDays()).json(...command, "--until", "2026-03-09");
  expect(period).toEqual({ since: "2026-03-09T00:00:00.000Z", until: "2026-03-09T23:59:59.999Z" });
});

test("the period is named as it was meant, and a --since that was typed can still be too late", async () => {
  const teams = await withDays();
  expect((await teams.run("recent", "--until", "2026-03-01")).stdout).toContain("in the 24h until 2026-03-01.");
  expect((await teams.run("recent")).stdout).toContain("messages since 24h.");
  expect((await teams.run("digest", "--since", "24h", "--until", "2026-03-09")).code).toBe(2);
});

test("an agent's default period ends at until too", async () => {
  const text = await callTool(await withDays(), "recent", { until: "2026-03-09" });
  expect(text).toContain("2 messages in the 24h until 2026-03-09.");
});
