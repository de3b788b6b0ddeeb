import { expect, test } from "vitest";
import { withChat } from "../support/workspace.ts";
import { everything } from "./pages.ts";

const TOKEN = `ghp_${"a1".repeat(18)}`;

test("a secret in chat reaches no page, file name, skill or shared entry", async () => {
  const teams = await withChat(
    `Bob: ${TOKEN} fails with error 401 in the PAY-7 build`,
    `Alice: Root cause was the expired token, fixed by setting NPM_TOKEN=${TOKEN} in the runner`,
    "Bob: that worked",
    `Alice: Decision: PAY-7 uses the token ${TOKEN} from now on.`,
  );
  await teams.json("memory", "collect");
  const [draft] = (await teams.json("memory", "list", "--status", "draft")).entries;
  await teams.json("memory", "publish", draft.id, "--yes");
  teams.write("shared/.keep", "");
  await teams.json("memory", "sync", "shared");
  await teams.json("kb", "build", "kb");
  await teams.json("colleague", "distill", "Alice", "--to", "skills");
  for (const folder of ["shared", "kb", "skills"]) {
    expect(everything(teams, folder), folder).toContain("secret");
    expect(everything(teams, folder), folder).not.toContain("a1a1a1");
  }
  expect((await teams.json("memory", "sync", "shared")).changes).toEqual([]);
});
