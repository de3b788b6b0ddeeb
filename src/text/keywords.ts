// The words that say what a text is about, for telling whether two messages concern the same thing.
import { memoize } from "../memoize.ts";
import { TICKET } from "./index-terms.ts";
import { fold } from "./normalize.ts";
import stopWords from "./stop-words.txt" with { type: "text" };

const LISTED = stopWords.replace(/^#.*$/gm, "").split(/\s+/).filter(Boolean);
const STOP_WORDS = new Set(LISTED);
const CHINESE_STOP_WORDS = new RegExp(
  LISTED.filter((word) => /\p{sc=Han}/u.test(word))
    .sort((a, b) => b.length - a.length)
    .join("|"),
);
const WORD = /[\u3400-\u9fff]+|[a-z\u00df-\u024f][a-z0-9\u00df-\u024f]*|\d+(?:\.\d+)*/g;

export const isStopWord = (word: string): boolean => STOP_WORDS.has(word);

/** Crude, but the same for both sides of a comparison. */
export const stem = memoize((word): string => {
  if (word.length <= 3) return word;
  const root = word.replace(/(?:ies|ied|y)$/, "i").replace(/(?:ing|ed|en|es|e|s)$/, "");
  return root.length < 3 ? word : root.replace(/([b-df-hj-np-tv-z])\1$/, "$1");
});

export function ticketsIn(text: string): string[] {
  return [...text.matchAll(TICKET)].map(([ticket]) => ticket.toUpperCase());
}

/** Stems, numbers, ticket ids and, for Chinese, pairs of characters. */
export function keywords(text: string): Set<string> {
  const folded = fold(text);
  const found = new Set(folded.includes("-") ? ticketsIn(folded) : []);
  for (const word of (found.size > 0 ? folded.replace(TICKET, " $2 ") : folded).match(WORD) ?? []) {
    if (word.charCodeAt(0) < 0x3400) {
      if (word.length > 1 && !STOP_WORDS.has(word)) found.add(stem(word));
      continue;
    }
    for (const run of word.split(CHINESE_STOP_WORDS)) {
      for (let index = 0; index + 1 < run.length; index++)
        found.add(String.fromCharCode(run.charCodeAt(index), run.charCodeAt(index + 1)));
    }
  }
  return found;
}
