// What a message does, judged from its words alone by a linear classifier over word sequences and cues.
import { BREAK } from "./phrases.ts";
import type { Sentence } from "./reading.ts";

export const ACTS = [
  "other",
  "decision",
  "proposal",
  "reverse",
  "request",
  "commitment",
  "blocker",
  "question",
  "approve",
  "accept",
  "refuse",
  "done",
  "clear",
  "redate",
  "reassign",
  "answer",
  "unsure",
] as const;
export type Act = (typeof ACTS)[number];
export type ActScores = Record<Act, number>;

/** Stands for any person's name. */
export const NAME_TOKEN = "xname";
const DAY_WORDS =
  /^(?:(?:mon|tues|wednes|thurs|fri)day|mon|tues?|weds?|thu(?:rs?)?|fri|montag|dienstag|mittwoch|donnerstag|freitag)$/;
const MAX_TOKENS = 120;

function shapeOf(token: string, previous: string | undefined): string {
  if (token < ":" && token >= "0") return "0";
  if (previous === "周" && "一二三四五".includes(token)) return "一";
  return token.length > 2 && DAY_WORDS.test(token) ? "monday" : token;
}

/** `tokens` are each sentence's, with names already replaced. */
export function actFeatures(sentences: Pick<Sentence, "tokens" | "cues" | "asks">[]): string[] {
  const features = new Set<string>();
  let length = 0;
  for (const { tokens, cues, asks } of sentences) {
    let [second, first] = ["", "^"];
    for (let index = 0; index <= tokens.length && length < MAX_TOKENS; index++, length++) {
      const raw = tokens[index];
      const token = raw === undefined ? "$" : shapeOf(raw, tokens[index - 1]);
      if (token === "@") continue;
      if (raw !== undefined) features.add(token);
      features.add(`${first} ${token}`);
      if (token >= "\u3400" || first === "i" || second === "^") features.add(`${second} ${first} ${token}`);
      if (token.length > 5)
        features.add(`${first === "^" || first === BREAK ? "^" : ""}~${token.slice(-3)}`).add(`${token.slice(0, 5)}~`);
      [second, first] = [first, token];
    }
    for (const cue of cues) {
      features.add(`#${cue}`).add(asks ? `#${cue}?` : `#${cue}.`);
      for (const other of cues) if (cue < other) features.add(`#${cue}+${other}`);
    }
  }
  features.add(`#length${Math.min(6, Math.floor(Math.log2(length + 1)))}`);
  features.add(sentences.at(-1)?.asks ? "#ends_asking" : sentences.some(({ asks }) => asks) ? "#asks" : "#states");
  return [...features];
}

/** Cues count for more than single words, and a long message for no more than a short one. */
export function featureValue(feature: string, featureCount: number): number {
  return feature[0] === "#" ? 0.6 : 2.5 / Math.sqrt(featureCount + 6);
}

export type ActWeights = Map<string, ArrayLike<number>>;

export function actProbabilities(features: string[], weights: ActWeights): Float64Array {
  const sums = new Float64Array(ACTS.length);
  for (const feature of features) {
    const row = weights.get(feature);
    if (!row) continue;
    const value = featureValue(feature, features.length);
    for (let act = 0; act < sums.length; act++) sums[act] = (sums[act] as number) + (row[act] as number) * value;
  }
  const highest = Math.max(...sums);
  const odds = sums.map((sum) => Math.exp(sum - highest));
  const total = odds.reduce((sum, value) => sum + value, 0);
  return odds.map((value) => value / total);
}

const SCALE = 20;

/** One feature a line: the feature, a tab, then `act:weight` for each act that it bears on. */
export function formatActWeights(weights: ActWeights): string {
  const lines = [...weights].flatMap(([feature, row]) => {
    const cells = Array.from(row, (weight, act) => [act, Math.round(weight * SCALE)] as const).filter(
      ([, weight]) => Math.abs(weight) > 1,
    );
    return cells.length > 0 ? `${feature}\t${cells.map((cell) => cell.join(":")).join(" ")}\n` : [];
  });
  return lines.sort().join("");
}

export function parseActWeights(text: string): ActWeights {
  const lines = text.trimEnd().split("\n");
  const table = new Float32Array(lines.length * ACTS.length);
  const weights: ActWeights = new Map();
  for (const [index, line] of lines.entries()) {
    const tab = line.indexOf("\t");
    const row = table.subarray(index * ACTS.length, (index + 1) * ACTS.length);
    const numbers = line.slice(tab + 1).split(/[: ]/);
    for (let at = 0; at < numbers.length; at += 2) row[Number(numbers[at])] = Number(numbers[at + 1]) / SCALE;
    weights.set(line.slice(0, tab), row);
  }
  return weights;
}
