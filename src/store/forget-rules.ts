import type { Archive } from "./database.ts";

/** Every condition that is not null must hold. */
export interface ForgetRule {
  id: string;
  conversation: string | null;
  people: string[] | null;
  before: number | null;
  created_at: number;
}

/** Stands for a rule where a message stays, marked as deleted, and only its text was erased. */
export const DELETED_BY_AUTHOR = "deleted";

export function listForgetRules(db: Archive): ForgetRule[] {
  return db
    .query<Omit<ForgetRule, "people"> & { people: string | null }, []>(
      "SELECT * FROM forget_rules ORDER BY created_at, id",
    )
    .all()
    .map((row) => ({ ...row, people: JSON.parse(row.people ?? "null") }));
}

export function saveForgetRule(db: Archive, rule: ForgetRule): void {
  db.query("INSERT OR IGNORE INTO forget_rules VALUES ($id, $conversation, $people, $before, $created_at)").run({
    ...rule,
    people: rule.people && JSON.stringify(rule.people),
  });
}

/** Every source is then read in full once more, since its checkpoint is past what was held back. */
export function removeForgetRule(db: Archive, id: string): void {
  db.query("DELETE FROM forget_rules WHERE id = ?").run(id);
  db.query("DELETE FROM forgotten_messages WHERE rule = ?").run(id);
  db.run("UPDATE ingestion_state SET checkpoint = NULL");
}

export function markForgotten(db: Archive, ids: string[], rule: string): void {
  db.query("INSERT OR REPLACE INTO forgotten_messages SELECT value, ? FROM json_each(?)").run(
    rule,
    JSON.stringify(ids),
  );
}

export function hasForgottenMessages(db: Archive): boolean {
  return db.query("SELECT 1 FROM forgotten_messages LIMIT 1").get() !== null;
}

export function ruleThatForgot(db: Archive, message: string): string | null {
  return (
    db.query<{ rule: string }, [string]>("SELECT rule FROM forgotten_messages WHERE id = ?").get(message)?.rule ?? null
  );
}

export interface Exclusion {
  id: string;
  pattern: string;
}

export function listExclusions(db: Archive): Exclusion[] {
  return db.query<Exclusion, []>("SELECT id, pattern FROM exclusions").all();
}

export function saveExclusion(db: Archive, { id, pattern }: Exclusion): void {
  db.query("INSERT OR IGNORE INTO exclusions VALUES (?, ?)").run(id, pattern);
}
