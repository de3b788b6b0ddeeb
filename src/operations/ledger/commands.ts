import type { CatalogEntry } from "../operation.ts";

export const LEDGER_COMMANDS: CatalogEntry[] = [
  {
    name: "digest",
    summary: "What was decided, owed, blocked and asked in a period",
    load: async () => (await import("./digest.ts")).digest,
  },
  { name: "decisions", summary: "List decisions", load: async () => (await import("./lists.ts")).decisions },
  { name: "actions", summary: "List action items", load: async () => (await import("./lists.ts")).actions },
  { name: "blockers", summary: "List blockers", load: async () => (await import("./lists.ts")).blockers },
  {
    name: "open-questions",
    summary: "List questions that nobody has answered",
    load: async () => (await import("./lists.ts")).openQuestions,
  },
];
