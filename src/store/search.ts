import type { Scope } from "../model.ts";
import { phraseForm, quoteTerm } from "../text/index-terms.ts";
import type { Archive } from "./database.ts";
import { type Conditions, inScope, type SqlValue } from "./scope-sql.ts";

export interface TextQuery {
  /** Words as the user typed them. None is ever read as syntax. */
  terms: string[];
  match: "all" | "any" | "phrase";
}

export interface Hits {
  ids: string[];
  total: number;
}

/** Text, sender, conversation, attachment names, quoted words. */
const RANK = "bm25(messages_fts, 1.0, 0.3, 0.2, 0.8, 0.3)";
/** The index drops emoji and symbols, so a term such as 🐝 or C++ is also looked for in the text itself. */
const UNINDEXED = /\p{Extended_Pictographic}|[A-Za-z][+#]+$/u;
const CONTAINS = "instr(lower(m.normalized_text), lower(?)) > 0";
const MATCHES = "m.seq IN (SELECT rowid FROM messages_fts WHERE messages_fts MATCH ?)";
const SAYS_PHRASE = `(instr(phrase_form(m.normalized_text), ?) > 0
  OR EXISTS (SELECT 1 FROM attachments a WHERE a.message_id = m.id AND instr(phrase_form(a.name), ?) > 0)
  OR (m.id IN (SELECT message_id FROM orphan_quotes) AND instr(phrase_form(m.details ->> 'quotes'), ?) > 0))`;

/** Adds the query's conditions, and returns the FTS expression to rank by if there is one. */
function addQuery(where: Conditions, query: TextQuery): string | null {
  const terms = query.match === "phrase" ? [query.terms.join(" ")] : query.terms;
  const literals = terms.filter((term) => quoteTerm(term) === null || UNINDEXED.test(term));
  const quoted = (list: string[]): string[] => list.flatMap((term) => quoteTerm(term) ?? []);
  const literalOf = (term: string): string => term.normalize("NFKC").replaceAll("\ufe0f", "");

  if (query.match === "any" && literals.length > 0) {
    const indexed = quoted(terms.filter((term) => !literals.includes(term)));
    const tests = [...literals.map(() => CONTAINS), ...(indexed.length > 0 ? [MATCHES] : [])];
    where.add(
      `(${tests.join(" OR ")})`,
      ...literals.map(literalOf),
      ...(indexed.length > 0 ? [indexed.join(" OR ")] : []),
    );
    return null;
  }
  const expression = quoted(terms).join(query.match === "any" ? " OR " : " AND ");
  // Beside real words, a stray dash or question mark is not something to find.
  for (const term of literals) if (!expression || UNINDEXED.test(term)) where.add(CONTAINS, literalOf(term));
  if (!expression) return null;
  where.add("messages_fts MATCH ?", expression);
  // The index stems words, and a phrase must not.
  if (query.match === "phrase") where.add(SAYS_PHRASE, ...Array<string>(3).fill(phraseForm(terms.join(" "))));
  return expression;
}

/** Best first, noise last. */
export function searchIds(db: Archive, query: TextQuery, scope: Scope, limit: number): Hits {
  const where = inScope(scope);
  const ranked = addQuery(where, query) !== null;
  const tables = ranked
    ? "messages_fts CROSS JOIN visible_messages m ON m.seq = messages_fts.rowid"
    : "visible_messages m";
  const rows = db
    .query<{ id: string; total: number }, SqlValue[]>(
      `WITH hits AS MATERIALIZED (
         SELECT m.id, m.noise IS NOT NULL AS is_noise, ${ranked ? RANK : "0"} AS score, m.timestamp FROM ${tables} WHERE ${where.sql})
       SELECT id, (SELECT count(*) FROM hits) AS total FROM hits ORDER BY is_noise, score, timestamp DESC LIMIT ?`,
    )
    .all(...where.values, limit);
  return { ids: rows.map(({ id }) => id), total: rows[0]?.total ?? 0 };
}
