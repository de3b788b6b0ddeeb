import type { CatalogEntry } from "../operation.ts";

export const ASK_COMMANDS: CatalogEntry[] = [
  {
    name: "ask",
    summary: "Answer a question in Chinese or English, with its evidence",
    mcp: { fields: ["question", "since", "conversation"] },
    load: async () => (await import("./ask.ts")).ask,
  },
];
