// The four lists of the ledger, which differ only in their kind of item.
import { z } from "zod";
import { evidenceOf, type ItemKind, isClosed, STATUSES } from "../../digest/ledger/item.ts";
import { presentItems, referencesFor, selectItems } from "../../digest/present.ts";
import type { ItemLists } from "../../digest/schema.ts";
import { readCoverage } from "../../store/statistics.ts";
import { describeFilters, filterFields, resolveScope } from "../filters.ts";
import { defineOperation, type Operation } from "../operation.ts";
import { itemLines, type ListedItem } from "../render/items.ts";
import { engineField, updateLedger } from "./update.ts";

function listOperation(kind: ItemKind, key: keyof ItemLists, command: string): Operation {
  return defineOperation({
    effect: "read",
    input: z.object({
      status: z
        .enum([...STATUSES[kind], "all"])
        .optional()
        .describe("Only this status; the default is what is current"),
      ...filterFields("all", 50),
      engine: engineField,
    }),
    examples: [`teams ${command} --since 7d`, `teams ${command} --person me --status all`],
    async run(input, context) {
      const scope = resolveScope(input, context);
      await updateLedger(context);
      const { archive } = context;
      const matching = selectItems(archive, scope, kind).filter(({ status }) =>
        input.status ? input.status === "all" || status === input.status : !isClosed(status),
      );
      const items = matching.slice(0, input.limit);
      return {
        ...({ [key]: presentItems(archive, items)[key] } as Partial<ItemLists>),
        total: matching.length,
        truncated: items.length < matching.length,
        references: referencesFor(archive, items.flatMap(evidenceOf)),
        coverage: readCoverage(archive),
      };
    },
    render(result, view, input) {
      const items: ListedItem[] = result[key] ?? [];
      if (items.length === 0) {
        const hint = input.status ? "" : " --status all includes closed ones.";
        return `No ${input.status === "all" ? "" : `${input.status ?? "current"} `}${kind}s${describeFilters(input)}.${hint}\n${view.coverage(result.coverage)}`;
      }
      const cut = result.truncated ? `The latest ${items.length} of ${result.total}; --limit shows more. ` : "";
      return [
        ...itemLines(items, view),
        "",
        `${cut}Check any line with \`teams evidence ID\`.`,
        view.coverage(result.coverage),
      ].join("\n");
    },
  });
}

export const decisions = listOperation("decision", "decisions", "decisions");
export const actions = listOperation("action", "action_items", "actions");
export const blockers = listOperation("blocker", "blockers", "blockers");
export const openQuestions = listOperation("question", "open_questions", "open-questions");
