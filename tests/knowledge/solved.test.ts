import { expect, test } from "vitest";
import { findLessons } from "../../src/knowledge/solved.ts";
import { openArchive } from "../../src/store/database.ts";
import { withChat } from "../support/workspace.ts";

async function lessonsIn(lines) {
  const db = openArchive((await withChat(...lines)).home);
  const found = findLessons(db, {}).map(({ kind, solution }) => [kind, ...solution.map(({ quote }) => quote)]);
  db.close(true);
  return found;
}

test.each([
  ["solved", 1, ["A: the build fails with EACCES", "B: clear the npm cache folder", "A: that worked, thanks"]],
  ["solved", 1, ["A: 打印机连不上了", "B: 把驱动删掉重装一下", "A: 可以了"]],
  ["solved", 1, ["A: Der Export schlägt fehl", "B: Es lag am abgelaufenen Zertifikat auf dem Proxy Server"]],
  ["solved", 0, ["A: Root cause was a stale DNS entry on the proxy, fixed by flushing the resolver"]],
  ["how_to", 1, ["A: how do I get a staging token?", "B: run `auth login --staging` in the repo"]],
  ["how_to", 1, ["A: 怎么申请测试账号？", "B: 打开门户，点击权限申请，选测试环境"]],
  ["how_to", 0, ["A: Releasing:\n1. bump the version\n2. run the pipeline"]],
])("finds a lesson of kind %s in %j %j", async (kind, index, lines) => {
  expect(await lessonsIn(lines)).toEqual([[kind, lines[index].slice(3)]]);
});

test.each([
  [["A: the build fails with EACCES", "B: clear the npm cache folder"]],
  [["A: the build fails with EACCES", "B: clear the npm cache folder", "A: that didn't work"]],
  [["A: the build fails with EACCES", "B: maybe the cause is the new runner image policy"]],
  [["A: 打印机连不上了", "B: 把驱动删掉重装一下", "B: 可以了吗"]],
  [["A: Minutes:\n1) Coverage is fine.\n2) Bo will update the plan."]],
  [["A: cannot upload the package", "B: remember that every bug is a feature in disguise, people"]],
  [["A: 怎么又下雨了", "B: 打开窗户看看彩虹"]],
  [["A: how do I get a staging token?", "B: no idea, I use the old one"]],
])("finds none in %j", async (lines) => {
  expect(await lessonsIn(lines)).toEqual([]);
});
