import { rmSync, symlinkSync, truncateSync } from "node:fs";
import { join, relative } from "node:path";
import { expect, test } from "vitest";
import { ownOneDrives } from "../../src/attachments/own-onedrive.ts";
import { AttachmentResolver, fetchedCopyPath } from "../../src/attachments/resolver.ts";
import { registryRoots } from "../../src/attachments/roots.ts";
import { presenceFromAttributes } from "../../src/platform/placeholder.ts";
import { Workspace } from "../support/workspace.ts";
import { indexed, inLibrary, LIBRARY, MY_DRIVE, withShared } from "./shared-files.ts";

const states = (files) => files.map(({ availability, matched_by }) => matched_by ?? availability);

test("spec 15: attachment metadata with no local file", async () => {
  const teams = await withShared(inLibrary("plan.docx"), { name: "sketch.txt" });
  expect(states((await teams.json("attachments")).attachments)).toEqual(["metadata_only", "unresolved"]);
  expect(await indexed(teams)).toMatchObject([
    { ...inLibrary("plan.docx"), availability: "remote", local_path: null },
    { name: "sketch.txt", url: null, availability: "metadata_only", local_path: null },
  ]);
  expect(await teams.find("plan.docx")).toEqual(["Here it is"]);
  expect(await teams.run("attachments", "show", "plan")).toMatchObject({
    code: 3,
    stderr: expect.stringContaining(LIBRARY),
  });
});

test("spec 16: local attachment resolution", async () => {
  const url = `${MY_DRIVE}/Microsoft%20Teams%20Chat%20Files/${encodeURIComponent("方案.txt")}`;
  const teams = await withShared(inLibrary("plan.txt"), { sender: "Me", name: "方案.txt", url });
  const paths = [
    teams.write("library/General/plan.txt", "a"),
    teams.write("onedrive/Microsoft Teams Chat Files/方案.txt", "周五上线"),
  ];
  expect(await indexed(teams)).toMatchObject([
    { availability: "local", local_path: paths[0], matched_by: "configured_root" },
    { availability: "local", local_path: paths[1], matched_by: "own_onedrive" },
  ]);
  expect((await teams.json("attachments", "show", "方案")).sections).toEqual([{ location: null, text: "周五上线" }]);
});

test.each([
  ["Q3 #2 100%.txt", `${LIBRARY}/General/Q3 #2 100%.txt`],
  ["a%20b.txt", `${LIBRARY}/General/a%20b.txt`],
  ["a b.txt", `${LIBRARY.toUpperCase()}/General/a%20b.txt?web=1`],
  ["a.txt", `${LIBRARY.replace("/sites", "/:t:/r/sites")}/General/a.txt?csf=1`],
])("%s is found from %s", async (name, url) => {
  const teams = await withShared({ name, url });
  const path = teams.write(`library/General/${name}`, "text");
  expect(await indexed(teams)).toMatchObject([{ local_path: path }]);
});

test("a file that only shares the name is a candidate, and is not read", async () => {
  const teams = await withShared({ name: "plan.txt", url: `${MY_DRIVE.replace("me_", "alice_")}/plan.txt`, size: 99 });
  const namesakes = [teams.write("Downloads/plan (1).txt", "zebra"), teams.write("onedrive/plan.txt", "zebra")];
  expect(await indexed(teams)).toMatchObject([
    { availability: "remote", local_path: null, candidates: namesakes, indexed: false },
  ]);
});

test("a download is verified by its origin, or else by its size", async () => {
  const teams = await withShared(
    inLibrary("a.txt"),
    { ...inLibrary("b.txt"), size: 4 },
    { ...inLibrary("c.txt"), size: 4 },
  );
  const mark = (path) =>
    `[ZoneTransfer]\r\nZoneId=3\r\nHostUrl=https://contoso.sharepoint.com/sites/Atlas/_layouts/15/download.aspx?SourceUrl=${encodeURIComponent(path)}\r\n`;
  for (const name of ["a (2).txt", "b.txt", "c.txt"]) teams.write(`Downloads/${name}`, "text");
  teams.write("Downloads/a (2).txt:Zone.Identifier", mark("/sites/Atlas/Shared Documents/General/a.txt"));
  teams.write("Downloads/c.txt:Zone.Identifier", mark("/sites/Atlas/Shared Documents/Other/c.txt"));
  expect(states(await indexed(teams))).toEqual(["download_origin", "download_size", "remote"]);
});

test("a copy fetched into the data folder counts for its own attachment alone, whatever its name", async () => {
  const teams = await withShared(
    { name: "../../plan.txt", url: "https://files.example/1" },
    { name: "../../plan.txt", url: "https://files.example/2" },
  );
  const [first] = await indexed(teams);
  const path = teams.write(relative(teams.folder, fetchedCopyPath(teams.home, first)), "text");
  expect(path.startsWith(join(teams.home, "downloads", first.id))).toBe(true);
  expect(await indexed(teams)).toMatchObject([{ matched_by: "fetched", indexed: true }, { availability: "remote" }]);
});

test("a URL cannot lead outside its root", async () => {
  const ways = [
    "../private/s.txt",
    "%2e%2e/private/s.txt",
    "..%2Fprivate%2Fs.txt",
    "..%5Cprivate%5Cs.txt",
    "link/s.txt",
    "s.txt%00",
  ];
  const teams = await withShared(
    ...[LIBRARY, MY_DRIVE].flatMap((root) =>
      ways.map((way) => ({ sender: "Me", name: "s.txt", url: `${root}/${way}` })),
    ),
    {
      name: "s.txt",
      url: "https://contoso.sharepoint.com/download.aspx?SourceUrl=/sites/Atlas/Shared Documents/../private/s.txt",
    },
    { name: "in.txt", url: `${LIBRARY}2/in.txt` },
  );
  teams.write("private/s.txt", "secret");
  for (const root of ["library", "onedrive"]) {
    teams.write(`${root}/in.txt`, "inside");
    symlinkSync(join(teams.folder, "private"), join(teams.folder, root, "link"));
  }
  expect(new Set(states(await indexed(teams)))).toEqual(new Set(["remote"]));
});

test("a copy is noticed when it appears, changes and goes, and is otherwise not read again", async () => {
  const teams = await withShared(inLibrary("plan.txt"));
  const index = (...flags) => teams.json("attachments", "index", ...flags);
  await index();
  const path = teams.write("library/General/plan.txt", "first");
  expect(await index()).toMatchObject({ appeared: 1, read: 1 });
  expect(await index()).toMatchObject({ appeared: 0, changed: 0, read: 0, indexed: 1 });
  expect(await index("--full")).toMatchObject({ changed: 0, read: 1 });
  teams.write("library/General/plan.txt", "second");
  expect(await index()).toMatchObject({ changed: 1, read: 1 });
  expect((await teams.json("attachments", "show", "plan.txt")).sections).toEqual([{ location: null, text: "second" }]);
  rmSync(path);
  expect(await index()).toMatchObject({ gone: 1, indexed: 0, attachments: { remote: 1 } });
});

test("a cloud-only placeholder is not read until it has been downloaded", async () => {
  const teams = await withShared(inLibrary("plan.txt"));
  truncateSync(teams.write("library/General/plan.txt", ""), 100_000);
  expect(await indexed(teams)).toMatchObject([{ availability: "remote", local_path: null, skipped: "cloud_only" }]);
  teams.write("library/General/plan.txt", "downloaded");
  expect(await indexed(teams)).toMatchObject([{ availability: "local", indexed: true }]);
  expect([0x400420, 0x40020, 0x1020, 0x80420, 0x10, 0xffffffff].map(presenceFromAttributes)).toEqual([
    "cloud_only",
    "cloud_only",
    "cloud_only",
    "on_disk",
    "missing",
    "missing",
  ]);
});

function copiesOf(urls, places) {
  const files = urls.map((url) => ({ id: "f_1", name: url.split("/").at(-1), url, size: null, from_me: true }));
  const resolver = new AttachmentResolver(
    { roots: [], oneDrive: null, addresses: [], downloads: places.home, ...places },
    files,
  );
  return files.map((file) => resolver.resolve(file).copy?.file.path ?? null);
}

test("a synced channel folder stands for that channel, not for the whole library", () => {
  const teams = new Workspace();
  const path = teams.write("Atlas - 常规/plan.txt", "text");
  const values = { UrlNamespace: `${LIBRARY}/`, MountPoint: join(path, "..") };
  const places = {
    home: teams.home,
    roots: registryRoots({ subkeys: () => ["one"], text: (_, name) => values[name] }),
  };
  expect(copiesOf([`${LIBRARY}/常规/plan.txt`, `${LIBRARY}/Design/plan.txt`, `${LIBRARY}/plan.txt`], places)).toEqual([
    path,
    null,
    null,
  ]);
  expect(copiesOf([`${LIBRARY}/plan.txt`], places)).toEqual([null]);
});

test("my link into a colleague's OneDrive does not lead to my file of the same path", () => {
  const teams = new Workspace();
  const path = teams.write("onedrive/plan.txt", "mine");
  const places = {
    home: teams.home,
    oneDrive: join(path, ".."),
    addresses: [{ address: "Li.Na@contoso.com", is_me: false }],
  };
  expect(copiesOf([`${MY_DRIVE}/plan.txt`, `${MY_DRIVE.replace("me_", "li_na_")}/plan.txt`], places)).toEqual([
    path,
    null,
  ]);
});

test.each([
  ["a colleague shared from it first", ["Alice alice/other", "Me alice/plan"], [false, false]],
  ["a colleague's sharing link came first", ["Alice :t:alice/Eabc", "Me alice/plan"], [false, false]],
  ["each of us shared their own", ["Alice alice/plan", "Me u1/plan", "Me alice/plan"], [false, true, false]],
  ["another one bears my name", ["Me alice/plan", "Me me/plan"], [false, true]],
  ["I share more from another one", ["Me alice/plan", "Me u1/plan", "Me u1/other"], [false, true, true]],
  ["nothing tells two apart", ["Me u1/plan", "Me u2/plan"], [false, false]],
  ["the signs disagree", ["Me me/plan", "Me u1/plan", "Me u1/other"], [false, false, false]],
  ["a colleague passes my link on", ["Me u1/plan", "Alice u1/plan", "Me u1/other"], [true, false, true]],
])("without addresses, the archive tells whose OneDrive it is: %s", async (_, shares, expected) => {
  const teams = await withShared(
    ...shares.map((share) => {
      const [, sender, kind, owner, name] = /(\w+) (:t:)?(\w+)\/(\w+)/.exec(share);
      const drive = `https://contoso-my.sharepoint.com/${kind ? ":t:/g/" : ""}personal/${owner}_contoso_com`;
      return { sender, name: `${name}.txt`, url: `${drive}/${kind ? name : `Documents/Work/${name}.txt`}` };
    }),
  );
  const [plan] = ["plan", "other"].map((name) => teams.write(`onedrive/Work/${name}.txt`, "mine"));
  const files = await indexed(teams);
  expect(files.map(({ matched_by }) => matched_by === "own_onedrive")).toEqual(expected);
  for (const file of files.filter(
    ({ sender, name, matched_by }) => sender === "Me" && name === "plan.txt" && !matched_by,
  ))
    expect(file).toMatchObject({ candidates: [plan], indexed: false });
});

test("my address outranks who shared first, and each account has a OneDrive of its own", () => {
  const link = (account_id, owner, from_me, timestamp) => ({
    path: ["host", "personal", owner, "Documents", "plan.txt"],
    account_id,
    sender: "Someone",
    from_me,
    timestamp,
  });
  const links = [
    link("a", "u1_x", false, 1),
    link("a", "u1_x", true, 2),
    link("a", "u2_x", true, 3),
    link("b", "u3_y", true, 4),
  ];
  expect([...ownOneDrives(links, [{ address: "U1@x", is_me: true }])]).toEqual(["u1_x", "u3_y"]);
});
