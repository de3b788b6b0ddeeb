import { type CatalogEntry, MCP_FILTERS } from "../operation.ts";

export const MESSAGE_COMMANDS: CatalogEntry[] = [
  {
    name: "search",
    summary: "Find messages by words, ticket id or file name",
    mcp: { fields: ["words", "phrase", "any", "mentions_me", ...MCP_FILTERS, "offset"] },
    load: async () => (await import("./search.ts")).search,
  },
  {
    name: "recent",
    summary: "Show the latest messages",
    mcp: { fields: MCP_FILTERS },
    load: async () => (await import("./recent.ts")).recent,
  },
  {
    name: "thread",
    summary: "Show a message with its replies and surroundings",
    mcp: { fields: ["id", "limit"] },
    load: async () => (await import("./thread.ts")).thread,
  },
  {
    name: "evidence",
    summary: "Show the original messages behind an id",
    mcp: { fields: ["ids"] },
    load: async () => (await import("./evidence.ts")).evidence,
  },
];
