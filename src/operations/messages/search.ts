import { z } from "zod";
import { TeamsError } from "../../errors.ts";
import { retrieveMessages } from "../../retrieval/retrieve.ts";
import type { TextQuery } from "../../store/search.ts";
import { readCoverage } from "../../store/statistics.ts";
import { counted } from "../../text/numbers.ts";
import { describeFilters, filterFields, resolveScope } from "../filters.ts";
import { defineOperation } from "../operation.ts";
import { messageTable } from "../render/messages.ts";

const MAX_TERMS = 64;
const MAX_CHARACTERS = 2000;

const input = z.object({
  words: z.array(z.string()).describe("What to look for; all words must match"),
  phrase: z.boolean().default(false).describe("Match the words exactly, in this order"),
  any: z.boolean().default(false).describe("Match any of the words"),
  ...filterFields("all", 20),
});

function queryOf({ words, phrase, any }: z.output<typeof input>): TextQuery {
  const typed = words.join(" ");
  const terms = typed.split(/\s+/).filter(Boolean);
  if (terms.length === 0)
    throw new TeamsError("usage", "There is nothing to search for.", "For example: teams search ABC-123");
  if (terms.length > MAX_TERMS || typed.length > MAX_CHARACTERS) {
    throw new TeamsError(
      "usage",
      `A search takes at most ${MAX_TERMS} words and ${MAX_CHARACTERS} characters.`,
      "Keep the most telling words.",
    );
  }
  if (phrase && any) throw new TeamsError("usage", "--phrase and --any exclude each other.", "Pass one of them.");
  return { terms, match: phrase ? "phrase" : any ? "any" : "all" };
}

export const search = defineOperation({
  effect: "read",
  input,
  positionals: ["words..."],
  examples: [
    "teams search ABC-123",
    "teams search 预算 --person Alice --since 7d",
    "teams search release notes --phrase",
  ],
  run(given, context) {
    const query = queryOf(given);
    const scope = resolveScope(given, context);
    return { ...retrieveMessages(context.archive, query, scope, given.limit), coverage: readCoverage(context.archive) };
  },
  render({ messages, total, truncated, coverage }, view, given) {
    const { terms, match } = queryOf(given);
    if (messages.length === 0) {
      const hint = terms.length > 1 && match !== "any" ? " Try fewer words, or --any." : "";
      const why = `No message${describeFilters(given)} matches "${terms.join(" ")}".${hint}`;
      return [
        why,
        view.coverage(coverage),
        "Teams caches only what it has loaded, so this does not prove that nobody said it.",
      ].join("\n");
    }
    const count = truncated
      ? `The best ${messages.length} of ${counted(total, "match", "matches")}; --limit shows more.`
      : `${counted(total, "match", "matches")}.`;
    return [
      ...messageTable(messages, view, terms),
      "",
      `${count} \`teams thread ID\` shows one in context.`,
      view.coverage(coverage),
    ].join("\n");
  },
});
