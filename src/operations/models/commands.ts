import type { CatalogEntry } from "../operation.ts";

export const MODEL_COMMANDS: CatalogEntry[] = [
  {
    name: "audit",
    summary: "List what was given to models and agents",
    load: async () => (await import("./audit.ts")).audit,
  },
  {
    name: "bar",
    summary: "Keep a conversation from models, agents and exports",
    load: async () => (await import("./bar.ts")).bar,
  },
  { name: "unbar", summary: "Lift the bar from a conversation", load: async () => (await import("./bar.ts")).unbar },
  { name: "barred", summary: "List the barred conversations", load: async () => (await import("./bar.ts")).barred },
];
