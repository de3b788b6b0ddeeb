import type { Archive } from "./database.ts";

/** The written messages between each boundary and the next. The caller knows where the zone's days begin. */
export function countBetween(db: Archive, boundaries: number[]): number[] {
  const query = db.query<{ count: number }, [number, number]>(
    "SELECT count(*) AS count FROM visible_messages WHERE kind = 'written' AND timestamp >= ? AND timestamp < ?",
  );
  return boundaries.slice(1).map((end, index) => query.get(boundaries[index] ?? end, end)?.count ?? 0);
}
