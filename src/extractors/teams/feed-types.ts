// The archive keeps a feed entry's type as Teams names it, so its meaning is looked up when the feed is read.
import type { ActivityType } from "../../model.ts";

/** Teams adds the place to a name, as in `mentionInChat` and `reactionInChat`. */
const PREFIXES: [prefix: string, type: ActivityType][] = [
  ["mention", "mention"],
  ["reply", "reply"],
  ["reaction", "reaction"],
];

/** Null for the rest of the feed, such as calls. */
export function activityTypeOf(feedType: string): ActivityType | null {
  return PREFIXES.find(([prefix]) => feedType.toLowerCase().startsWith(prefix))?.[1] ?? null;
}
