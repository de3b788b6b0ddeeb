// Stands in for Edge under Wine. It takes its pipes as Chromium does, from C runtime descriptors 3 and 4, and answers
// as a browser on a signed-in page would. Its reply to the first call is long, to fill the pipe.
import { dlopen } from "bun:ffi";
import { writeFileSync } from "node:fs";

const transfer = { args: ["i64", "ptr", "u32", "ptr", "ptr"], returns: "i32" };
const { ReadFile, WriteFile } = dlopen("kernel32.dll", { ReadFile: transfer, WriteFile: transfer }).symbols;
const { _get_osfhandle } = dlopen("ucrtbase.dll", { _get_osfhandle: { args: ["i32"], returns: "i64" } }).symbols;
const profile = process.argv.find((flag) => flag.startsWith("--user-data-dir=")).split("=")[1];
const buffer = Buffer.alloc(1 << 16);
const count = new Uint32Array(1);
const methods = [];
let [unread, origin] = ["", ""];

writeFileSync(`${profile}\\Local State`, "{}");
while (ReadFile(_get_osfhandle(3), buffer, buffer.length, count, null)) {
  const calls = (unread + buffer.toString("latin1", 0, count[0])).split("\0");
  unread = calls.pop();
  for (const { id, method, params } of calls.map((call) => JSON.parse(call))) {
    methods.push(method);
    writeFileSync(`${profile}\\calls`, methods.join("\n"));
    if (method === "Browser.close") process.exit(0);
    if (method === "Page.navigate") origin = new URL(params.url).origin;
    const padding = "x".repeat(id === 1 ? 300_000 : 0);
    const result = { padding, targetInfos: [], targetId: "t", sessionId: "s", result: { value: origin } };
    const reply = Buffer.from(`${JSON.stringify({ id, result })}\0`);
    WriteFile(_get_osfhandle(4), reply, reply.length, count, null);
  }
}
