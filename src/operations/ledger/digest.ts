import { z } from "zod";
import { citedBy, composeDigest, recordSnapshot } from "../../digest/compose.ts";
import { referencesFor } from "../../digest/present.ts";
import { toIso, toIsoOrNull } from "../../model.ts";
import { readCoverage } from "../../store/statistics.ts";
import { filterFields, resolveScope } from "../filters.ts";
import { defineOperation } from "../operation.ts";
import { itemLines, type ListedItem } from "../render/items.ts";
import { engineField, updateLedger } from "./update.ts";

export const digest = defineOperation({
  effect: "read",
  input: z.object({ ...filterFields("24h", 100), engine: engineField }),
  examples: ["teams digest", "teams digest --since 7d --conversation Release", "teams digest --since monday --json"],
  async run(input, context) {
    const scope = resolveScope(input, context);
    const { archive, clock } = context;
    await updateLedger(context);
    const composed = composeDigest(archive, scope, input.limit);
    recordSnapshot(archive, scope, composed, clock.now);
    return {
      ...composed,
      period: { since: toIsoOrNull(scope.since), until: toIso(scope.until ?? clock.now) },
      references: referencesFor(archive, citedBy(composed)),
      coverage: readCoverage(archive),
      engine: input.engine ?? context.settings.get("digest.engine"),
      warnings: context.warnings,
    };
  },
  render(result, view) {
    const { since, until } = result.period;
    const section = (title: string, items: ListedItem[]): string[] =>
      items.length > 0 ? ["", view.paint("bold", title), ...itemLines(items, view)] : [];
    const topics = view.table(
      result.topics.map(({ topic, summary, evidence }) => [
        view.paint("cyan", evidence[0] ?? ""),
        view.clip(topic, 30),
        summary,
      ]),
      "  ",
    );
    return [
      view.paint("bold", `Digest, ${since ? view.time(since) : "from the start"} to ${view.time(until)}`),
      view.hang("", result.summary),
      ...section(
        "Your actions",
        result.action_items.filter(({ mine }) => mine),
      ),
      ...section("Decisions", result.decisions),
      ...section("Blockers", result.blockers),
      ...section(
        "Other actions",
        result.action_items.filter(({ mine }) => !mine),
      ),
      ...section("Open questions", result.open_questions),
      ...(topics.length > 0
        ? ["", view.paint("bold", "Topics"), ...topics, "", "Check any line with `teams evidence ID`."]
        : []),
      view.coverage(result.coverage),
    ].join("\n");
  },
});
