// Topics are the tickets and terms that recur in a period, stay within few conversations, and are rare at other times.
import type { Archive } from "../../store/database.ts";
import { listPeople } from "../../store/people.ts";
import { type BareMessage, countHaving, latestSeq } from "../../store/period-messages.ts";
import { quoteTerm } from "../../text/index-terms.ts";
import { nameParts, termsOf } from "./terms.ts";

export interface Topic {
  label: string;
  messages: BareMessage[];
}

interface Candidate extends Topic {
  key: string;
  score: number;
}

/** Rarity is judged on this many of the archive's latest rows, so that it costs the same in any archive. */
const BACKGROUND_ROWS = 20_000;
const SHORTLIST = 40;
const MOST_LIFT = 8;
/** A message that an item cites counts this many times. */
const CITED_WEIGHT = 2;

function commonest(values: string[]): { value: string; count: number } {
  const [best = []] = [...Map.groupBy(values, (value) => value).values()].sort((a, b) => b.length - a.length);
  return { value: best[0] ?? "", count: best.length };
}

function candidatesOf(messages: BareMessage[], names: Set<string>, cited: Set<string>): Candidate[] {
  const uses = messages.flatMap((message) => termsOf(message.text, names).map((term) => ({ term, message })));
  return [...Map.groupBy(uses, ({ term }) => term.key)].flatMap(([key, group]) => {
    if (group.length < 2) return [];
    const weight = group.reduce((sum, { term }) => sum + term.weight, 0) / group.length;
    const count = group.reduce((sum, { message }) => sum + (cited.has(message.id) ? CITED_WEIGHT : 1), 0);
    const focus = commonest(group.map(({ message }) => message.conversation_id)).count / group.length;
    const isDiscussed = group.some(({ message }) => message.sender_id !== group[0]?.message.sender_id);
    return {
      key,
      label: commonest(group.map(({ term }) => term.label)).value,
      messages: group.map(({ message }) => message),
      score: weight * (count - 1) ** 0.8 * (0.5 + focus / 2) * (isDiscussed ? 1 : 0.5),
    };
  });
}

const byScore = (a: Candidate, b: Candidate): number => b.score - a.score || b.key.length - a.key.length;

function weighedByRarity(db: Archive, candidates: Candidate[], periodSize: number): Candidate[] {
  const last = latestSeq(db);
  const rows = Math.min(last, BACKGROUND_ROWS);
  return candidates.map((candidate) => {
    const here = candidate.messages.length;
    const phrase = quoteTerm(candidate.label);
    const anywhere = Math.max(here, phrase ? countHaving(db, phrase, last - rows) : 0);
    const lift = Math.min(MOST_LIFT, here / periodSize / (anywhere / rows));
    return { ...candidate, score: candidate.score * Math.log1p(lift) };
  });
}

/** The part of `a`'s messages that `b` has too. */
function shareOf(a: Topic, b: Topic): number {
  const others = new Set(b.messages);
  return a.messages.filter((message) => others.has(message)).length / a.messages.length;
}

const overlapsInWords = (a: Candidate, b: Candidate): boolean =>
  a.key.includes(b.key) || b.key.includes(a.key) || a.key.split(" ").some((word) => b.key.split(" ").includes(word));

/** A term is named by the phrase that it mostly stands in, and by a second term that mostly comes with it. */
function nameOf(lead: Candidate, companions: Candidate[]): string {
  const name = companions.find((other) => other.key.includes(lead.key) && shareOf(lead, other) >= 0.6) ?? lead;
  const second = companions.find((other) => !overlapsInWords(name, other) && shareOf(lead, other) >= 0.25);
  return second ? `${name.label} / ${second.label}` : name.label;
}

/** The strongest first. `cited` holds the ids of the messages behind the period's items. */
export function findTopics(db: Archive, messages: BareMessage[], cited: Set<string>, most: number): Topic[] {
  const names = nameParts(listPeople(db).flatMap(({ display_name, aliases }) => [display_name ?? "", ...aliases]));
  const candidates = candidatesOf(messages, names, cited).sort(byScore);
  let remaining = weighedByRarity(db, candidates.slice(0, SHORTLIST), messages.length).sort(byScore);
  const topics: Topic[] = [];
  for (let lead = remaining[0]; lead && topics.length < most; lead = remaining[0]) {
    const chosen = lead;
    const belongs = (other: Candidate): boolean => shareOf(other, chosen) >= 0.5;
    const companions = candidates.slice(0, SHORTLIST * 5).filter((other) => other.key !== chosen.key && belongs(other));
    const label = nameOf(chosen, companions);
    topics.push({ label, messages: chosen.messages });
    remaining = remaining.filter(
      (other) => !belongs(other) && !(overlapsInWords(other, chosen) && shareOf(chosen, other) >= 0.5),
    );
  }
  return topics;
}
