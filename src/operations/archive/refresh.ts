import { toTeamsError } from "../../errors.ts";
import { listIngestionStates } from "../../store/ingestion-state.ts";
import { parseDuration } from "../../time.ts";
import type { Context } from "../context.ts";

/** Ingests the live caches already in this archive if they are due. A failure only warns: the read goes on. */
export async function refreshIfStale(context: Context): Promise<void> {
  const maxAge = context.settings.get("refresh.max_age");
  if (maxAge === "off") return;
  const oldest = context.clock.now - (parseDuration(maxAge) ?? 0);
  const due = listIngestionStates(context.archive).filter((state) => state.live && state.last_ingested_at <= oldest);
  if (due.length === 0) return;
  try {
    const { extractorNamed } = await import("../../extractors/registry.ts");
    const { ingestIntoArchive } = await import("./ingest.ts");
    const { presentForms } = await import("../../extractors/discovery.ts");
    const { browserProfiles } = await import("./sources.ts");
    const notAdded = browserProfiles(context).flatMap(({ added, stores }) => (added ? [] : stores));
    const wanted = due.filter(({ source_path }) => !notAdded.includes(source_path));
    if (wanted.length === 0) return;
    const present = wanted.flatMap((state) =>
      presentForms(state.source_path).map((source_path) => ({ ...state, source_path })),
    );
    if (present.length === 0)
      context.warn(`Not refreshed: ${wanted[0]?.source_path} is gone. Answering from the archive.`);
    const sources = present.flatMap(({ backend, source_path }) =>
      extractorNamed(backend).discover(context.host, source_path),
    );
    const { losses } = await ingestIntoArchive(sources, context, { waitMs: 0 });
    if (Object.keys(losses).length > 0)
      context.warn("Part of the cache could not be read. `teams doctor` has the details.");
  } catch (error) {
    context.warn(`Not refreshed: ${toTeamsError(error).message} Answering from the archive.`);
  }
}
