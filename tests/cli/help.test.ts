import { expect, test } from "vitest";
import { CLI_COMMANDS, FAMILY_SUMMARIES } from "../../src/cli/commands.ts";
import { Workspace } from "../support/workspace.ts";

test("the general help gives a family one line, and the family's help lists its commands", async () => {
  const teams = new Workspace();
  const general = (await teams.run("--help")).stdout;
  expect(general).not.toContain("memory save");
  for (const { name, summary } of CLI_COMMANDS) {
    const [word] = name.split(" ");
    if (word in FAMILY_SUMMARIES) {
      expect(general).toContain(`  ${word} ...`);
      expect((await teams.run(word, "--help")).stdout).toContain(summary);
    } else expect(general).toContain(summary);
  }
});
