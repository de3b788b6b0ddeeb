import { COMMAND_GROUPS } from "../operations/catalog.ts";
import type { CatalogEntry } from "../operations/operation.ts";

/**
 * The commands that start another front end. Those loop over the catalog, so they cannot be in it. Each is an
 * operation with the effect `serve`, which talks through `context.stdio` and makes a context for each request.
 */
const SERVERS: CatalogEntry[] = [
  {
    name: "serve",
    summary: "Read the digest and check its evidence in a local page",
    load: async () => (await import("../web/command.ts")).serve,
  },
  {
    name: "mcp",
    summary: "Offer these commands to an agent, by MCP over stdio",
    load: async () => (await import("../mcp/command.ts")).mcp,
  },
];

const SAMPLE: CatalogEntry[] = [
  {
    name: "demo",
    summary: "Try everything on an invented work week",
    load: async () => (await import("../web/demo.ts")).demo,
  },
];

const SHELL: CatalogEntry[] = [
  {
    name: "completion powershell",
    summary: "Print the script for tab completion",
    load: async () => (await import("./completion.ts")).powershell,
  },
];

export const CLI_GROUPS: Record<string, CatalogEntry[]> = {
  ...COMMAND_GROUPS,
  Servers: SERVERS,
  Sample: SAMPLE,
  Shell: SHELL,
};

export const CLI_COMMANDS: CatalogEntry[] = Object.values(CLI_GROUPS).flat();
