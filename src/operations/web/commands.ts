import type { CatalogEntry } from "../operation.ts";

export const COVERAGE_COMMANDS: CatalogEntry[] = [
  {
    name: "coverage",
    summary: "Count the messages of each day, and find the gaps",
    load: async () => (await import("./coverage.ts")).coverage,
  },
];
