// Topics are the tickets and terms that recur in a period, stay within few conversations, and are rare at other times.
import type { Archive } from "../../store/database.ts";
import { latestSeq } from "../../store/message-rows.ts";
import { listPeople } from "../../store/people.ts";
import type { BareMessage } from "../../store/period-messages.ts";
import { countHaving } from "../../store/postings.ts";
import { quoteTerm } from "../../text/index-terms.ts";
import { nameParts, type Term, TermReader, WEIGHTS } from "./terms.ts";

export interface Topic {
  label: string;
  /** Those that have its term, and the others of the same items. */
  messages: BareMessage[];
}

interface Uses {
  key: string;
  terms: Term[];
  having: BareMessage[];
  weight: number;
  score: number;
}

interface Candidate extends Uses {
  label: string;
  members: Set<string>;
}

/** Rarity is judged on this many of the archive's latest rows, so that it costs the same in any archive. */
const BACKGROUND_ROWS = 10_000;
const SHORTLIST = 24;
const NAMING_LIST = 150;
const MOST_LIFT = 8;
/** A word that merely occurs twice in small talk scores less than this. */
const LEAST_SCORE = 2.3;
/** Fewer messages are one exchange, which its item shows already. */
const LEAST_MESSAGES = 3;
/** One word, such as "Android", tells little. It must run through this many messages, or tie several items together. */
const LEAST_MESSAGES_OF_ONE_WORD = 5;

function commonest(values: string[]): string[] {
  return [...Map.groupBy(values, (value) => value).values()].reduce((a, b) => (b.length > a.length ? b : a));
}

const byScore = (a: Uses, b: Uses): number => b.score - a.score || b.key.length - a.key.length;

/** A message that an item cites counts twice. */
function recurringTerms(messages: BareMessage[], reader: TermReader, cited: Map<string, string[]>): Uses[] {
  const found = new Map<string, Uses>();
  for (const message of messages) {
    const points = cited.has(message.id) ? 2 : 1;
    for (const term of reader.termsOf(message.text)) {
      const { key, weight } = term;
      const uses = found.get(key);
      if (!uses) {
        found.set(key, { key, terms: [term], having: [message], weight, score: points - 1 });
        continue;
      }
      uses.terms.push(term);
      uses.having.push(message);
      uses.weight += (weight - uses.weight) / uses.terms.length;
      uses.score += points;
    }
  }
  const recurring = [...found.values()].filter(({ having }) => having.length > 1);
  for (const uses of recurring) uses.score *= uses.weight;
  return recurring.sort(byScore);
}

function toCandidate(uses: Uses, cited: Map<string, string[]>): Candidate {
  const { having, terms, score } = uses;
  const focus = commonest(having.map(({ conversation_id }) => conversation_id)).length / having.length;
  const isDiscussed = having.some(({ sender_id }) => sender_id !== having[0]?.sender_id);
  return {
    ...uses,
    label: commonest(terms.map(({ label }) => label))[0] ?? "",
    members: new Set(having.flatMap(({ id }) => cited.get(id) ?? id)),
    score: score * (0.5 + focus / 2) * (isDiscussed ? 1 : 0.6),
  };
}

/** A term that is as common here as anywhere keeps its score. */
function weighedByRarity(db: Archive, candidates: Candidate[], periodSize: number): Candidate[] {
  const last = latestSeq(db);
  const rows = Math.min(last, BACKGROUND_ROWS);
  return candidates.map((candidate) => {
    const here = candidate.having.length;
    const phrase = quoteTerm(candidate.label);
    const anywhere = Math.max(here, phrase ? countHaving(db, phrase, last - rows) : 0);
    const lift = Math.min(MOST_LIFT, here / periodSize / (anywhere / rows));
    return { ...candidate, score: candidate.score * Math.log2(1 + lift) };
  });
}

/** The part of the messages with `a`'s term that belong to `b`. */
const shareOf = (a: Candidate, b: Candidate): number =>
  a.having.filter(({ id }) => b.members.has(id)).length / a.having.length;

const overlapsInWords = (a: Candidate, b: Candidate): boolean =>
  a.key.includes(b.key) || b.key.includes(a.key) || a.key.split(" ").some((word) => b.key.split(" ").includes(word));

/** A term is named by the phrase that it mostly stands in, and by a second term that mostly comes with it. */
function nameOf(lead: Candidate, candidates: Candidate[]): string {
  const companions = candidates.filter(
    (other) => other.key !== lead.key && other.weight > WEIGHTS.other && shareOf(other, lead) > 0.6,
  );
  const name = companions.find((other) => other.key.includes(lead.key) && shareOf(lead, other) >= 0.6) ?? lead;
  const second = companions.find((other) => !overlapsInWords(name, other) && shareOf(lead, other) >= 0.3);
  return second ? `${name.label} / ${second.label}` : name.label;
}

function addsSomething({ label, messages }: Topic, having: BareMessage[], exchanges: string[][]): boolean {
  if (messages.length < LEAST_MESSAGES) return false;
  const isOneWord = /^\p{sc=Latin}+$/u.test(label);
  const items = exchanges.filter((ids) => having.some(({ id }) => ids.includes(id)));
  return !isOneWord || having.length >= LEAST_MESSAGES_OF_ONE_WORD || items.length > 1;
}

/** The strongest first. `exchanges` holds, for each of the period's items, the ids of its messages. */
export function findTopics(db: Archive, messages: BareMessage[], exchanges: string[][], most: number): Topic[] {
  if (messages.length < LEAST_MESSAGES) return [];
  const cited = new Map(exchanges.flatMap((ids) => ids.map((id): [string, string[]] => [id, ids])));
  const names = nameParts(listPeople(db));
  const candidates = recurringTerms(messages, new TermReader(names), cited)
    .slice(0, NAMING_LIST)
    .map((uses) => toCandidate(uses, cited))
    .sort(byScore);
  const shortlist = candidates.slice(0, SHORTLIST).filter(({ score }) => score >= LEAST_SCORE);
  const chosen: Candidate[] = [];
  const topics: Topic[] = [];
  for (const candidate of weighedByRarity(db, shortlist, messages.length).sort(byScore)) {
    const repeats = (other: Candidate): boolean => shareOf(candidate, other) >= 0.5 || shareOf(other, candidate) > 0.6;
    if (topics.length === most) break;
    if (chosen.some(repeats)) continue;
    const members = messages.filter(({ id }) => candidate.members.has(id));
    const topic = { label: nameOf(candidate, candidates), messages: members };
    if (!addsSomething(topic, candidate.having, exchanges)) continue;
    chosen.push(candidate);
    topics.push(topic);
  }
  return topics;
}
