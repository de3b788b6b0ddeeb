import { PassThrough } from "node:stream";
import { expect, test } from "vitest";
import { DevTools } from "../../src/extractors/browser/devtools.ts";
import { SpeakerTurns } from "../../src/extractors/browser/speaker-turns.ts";

function connection(timeoutMs = 20_000) {
  const replies = new PassThrough();
  return { replies, devtools: new DevTools(new PassThrough(), replies, timeoutMs) };
}

test("replies reach their calls wherever the pipe cuts them, and in any order", async () => {
  const bytes = Buffer.from('{"id":2,"result":"上线"}\0{"method":"Tick","params":1}\0{"id":1,"result":"🙂"}\0');
  for (let cut = 0; cut <= bytes.length; cut++) {
    const { replies, devtools } = connection();
    const events = [];
    devtools.on("Tick", (params) => events.push(params));
    const calls = Promise.all([devtools.send("A"), devtools.send("B")]);
    for (const part of [bytes.subarray(0, cut), bytes.subarray(cut)]) replies.emit("data", part);
    expect([await calls, events]).toEqual([["🙂", "上线"], [1]]);
  }
});

test.each([
  ["an error", (pipe) => pipe.write('{"id":1,"error":{"message":"no such tab"}}\0'), "no such tab"],
  ["nonsense", (pipe) => pipe.write("hello\0"), "was closed"],
  ["a closed pipe", (pipe) => pipe.destroy(), "was closed"],
  ["silence", () => {}, "did not answer A"],
])("%s ends a call", async (_, react, cause) => {
  const { replies, devtools } = connection(300);
  const call = devtools.send("A");
  react(replies);
  await expect(call).rejects.toThrow(cause);
});

test("turns bridge a breath, drop a cough, and may overlap", () => {
  const speakers = new SpeakerTurns();
  const heard = { Ann: "###....###.....###", Bob: "..##......###....." };
  for (let tick = 0; tick < heard.Ann.length; tick++)
    speakers.add([{ at: tick * 100, speaking: Object.keys(heard).filter((name) => heard[name][tick] === "#") }]);
  expect(speakers.turns).toEqual([
    { speaker: "Ann", start: 0, end: 1000 },
    { speaker: "Bob", start: 1000, end: 1300 },
    { speaker: "Ann", start: 1500, end: 1800 },
  ]);
});
