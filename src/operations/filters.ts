// The filters that most commands share.
import { z } from "zod";
import type { Scope } from "../model.ts";
import { resolveAccounts, resolveConversations, resolvePerson } from "../retrieval/names.ts";
import { parsePeriod } from "../time.ts";
import type { Context } from "./context.ts";

const MAX_LIMIT = 1000;
const LIMIT_RANGE = `expected a whole number from 1 to ${MAX_LIMIT}`;

export function limitField(fallback: number): z.ZodDefault<z.ZodInt> {
  return z
    .int(LIMIT_RANGE)
    .min(1, LIMIT_RANGE)
    .max(MAX_LIMIT, LIMIT_RANGE)
    .default(fallback)
    .describe("The most to show");
}

const PLACE_AND_PEOPLE = {
  until: z.string().optional().describe("End of the period"),
  person: z.array(z.string()).optional().describe("A name, or me"),
  conversation: z.string().optional().describe("An id or part of a title"),
  account: z.string().optional().describe("One signed-in account"),
};

type FilterFields = typeof PLACE_AND_PEOPLE & { since: z.ZodDefault<z.ZodString>; limit: z.ZodDefault<z.ZodInt> };

export function filterFields(since: string, limit: number): FilterFields {
  return {
    since: z.string().default(since).describe("Start of the period: 24h, 7d, today, monday, 2026-03-09, all"),
    ...PLACE_AND_PEOPLE,
    limit: limitField(limit),
  };
}

export type Filters = Partial<z.output<z.ZodObject<FilterFields>>>;

export function resolveScope(filters: Filters, context: Context): Scope {
  const period = parsePeriod(filters.since, filters.until, context.clock);
  const db = context.archive;
  return {
    ...period,
    personIds: filters.person?.length ? filters.person.flatMap((name) => resolvePerson(db, name)) : undefined,
    conversationIds: filters.conversation === undefined ? undefined : resolveConversations(db, filters.conversation),
    accountIds: filters.account === undefined ? undefined : resolveAccounts(db, filters.account),
  };
}

/** The filters in force as they were typed, for saying why a result is empty. */
export function describeFilters({ since, until, person = [], conversation, account }: Filters): string {
  const parts = [
    since && since !== "all" && `since ${since}`,
    until && `until ${until}`,
    person.length > 0 && `from ${person.join(" or ")}`,
    conversation && `in "${conversation}"`,
    account && `in account ${account}`,
  ];
  return parts.flatMap((part) => (part ? ` ${part}` : [])).join("");
}
