import type { CatalogEntry } from "../operation.ts";

export const MESSAGE_COMMANDS: CatalogEntry[] = [
  {
    name: "search",
    summary: "Find messages by words, ticket id or file name",
    load: async () => (await import("./search.ts")).search,
  },
  { name: "recent", summary: "Show the latest messages", load: async () => (await import("./recent.ts")).recent },
  {
    name: "thread",
    summary: "Show a message with its replies and surroundings",
    load: async () => (await import("./thread.ts")).thread,
  },
  {
    name: "evidence",
    summary: "Show the original messages behind an id",
    load: async () => (await import("./evidence.ts")).evidence,
  },
];
