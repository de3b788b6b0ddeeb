// Times MCP calls through one running server, and prints the size of each result and of the tool list.
// Run as `bun tests/bench/agents.ts <executable> <home>`. It adds a report and audit entries to that home.
import { resolve } from "node:path";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";

const RUNS = 5;
const CALLS = [
  ["search", { words: ["review"] }],
  ["digest", {}],
  ["activity", { since: "7d" }],
  ["activity", {}],
  ["report", { since: "24h" }],
  ["pack_next", {}],
];

const [command, home] = process.argv.slice(2).map((path) => resolve(path));
const doctor = Bun.spawnSync([command, "doctor", "--json", "--home", home]);
const now = JSON.parse(doctor.stdout.toString()).archive.latest;
const client = new Client({ name: "bench", version: "1" });
const args = ["mcp", "--home", home, "--now", now, "--max-age", "off"];
await client.connect(new StdioClientTransport({ command, args }));
const { tools } = await client.listTools();
console.log(`${tools.length} tools in ${JSON.stringify({ tools }).length} characters`);

for (const [name, given] of CALLS) {
  const times = [];
  let text = "";
  for (let run = 0; run < RUNS; run++) {
    const start = performance.now();
    const { content, isError } = await client.callTool({ name, arguments: given }, undefined, { timeout: 600_000 });
    times.push(performance.now() - start);
    text = content[0].text;
    if (isError) throw new Error(text);
  }
  const median = times.sort((a, b) => a - b)[RUNS >> 1];
  console.log(`${name} ${JSON.stringify(given)}: median ${median.toFixed(0)} ms, ${text.length} characters`);
}
await client.close();
