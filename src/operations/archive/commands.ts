import type { CatalogEntry } from "../operation.ts";

export const ARCHIVE_COMMANDS: CatalogEntry[] = [
  {
    name: "doctor",
    summary: "Check the Teams cache and the archive",
    mcp: { fields: [] },
    load: async () => (await import("./doctor.ts")).doctor,
  },
  {
    name: "ingest",
    summary: "Read new and changed messages into the archive",
    load: async () => (await import("./ingest.ts")).ingest,
  },
  {
    name: "demo",
    summary: "Try everything on an invented work week",
    load: async () => (await import("./demo.ts")).demo,
  },
];
