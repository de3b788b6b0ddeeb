import type { Outcome, Written } from "./message-writer.ts";

export type Tally = Record<Outcome, number>;

const RANKED: Outcome[] = ["unchanged", "updated", "added"];

/** Counts a message once, by the most that happened to it: a cache holds a copy for each display language. */
export function messageCounter(tally: Tally): (written: Written) => void {
  // One byte for each row: 0 if unseen, else its outcome's rank from 1.
  let ranks = new Uint8Array(1024);
  return ({ seq, outcome }) => {
    if (seq >= ranks.length) {
      const larger = new Uint8Array(seq * 2);
      larger.set(ranks);
      ranks = larger;
    }
    const [before, rank] = [ranks[seq] ?? 0, RANKED.indexOf(outcome) + 1];
    if (rank <= before) return;
    ranks[seq] = rank;
    tally[outcome]++;
    const earlier = RANKED[before - 1];
    if (earlier) tally[earlier]--;
  };
}
