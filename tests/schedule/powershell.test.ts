import { expect, test } from "vitest";
import { CLI_COMMANDS } from "../../src/cli/commands.ts";
import { Workspace, withChat } from "../support/workspace.ts";

test("captured JSON reads the same under code page 936", async () => {
  // An odd number of UTF-8 bytes before a quote is what makes code page 936 swallow that quote.
  const teams = await withChat("张三: 预算批 😀 已");
  const { stdout } = await teams.run("search", "预算", "--json");
  const { messages } = JSON.parse(new TextDecoder("gbk").decode(Buffer.from(stdout)));
  expect(messages).toMatchObject([{ sender: "张三", text: "预算批 😀 已" }]);
});

test("the completion script is ASCII, and has every command with its flags and choices", async () => {
  const { stdout } = await new Workspace().run("completion", "powershell");
  expect(stdout).toMatch(/^[\n -~]+$/);
  for (const { name } of CLI_COMMANDS) expect(stdout).toContain(`'${name}' = @{`);
  expect(stdout).toMatch(/'digest' = .*'--engine' = @\('builtin', 'gemini', 'local-llm'\)/);
  expect(stdout).toMatch(/'ingest' = .*'--dry-run' = \$null/);
});
