// What a text is about, for telling whether a message concerns an item.
import { keywords, stem } from "../../../text/keywords.ts";
import alternatives from "./lexicon/alternatives.txt" with { type: "text" };

const KIND_OF = new Map(
  alternatives
    .split("\n")
    .filter((line) => !line.startsWith("#"))
    .flatMap((line, kind) => line.split(" ").map((word): [string, string] => [stem(word), `~${kind}`])),
);

/** Keywords, and a mark that starts with `~` for each kind of thing named. */
export function subjectOf(text: string): Set<string> {
  const words = keywords(text);
  for (const word of [...words]) {
    const kind = KIND_OF.get(word);
    if (kind) words.add(kind);
  }
  return words;
}

export const isKindMark = (word: string): boolean => word[0] === "~";

/** In tenths, so that sums are exact in any order. A Chinese word gives several overlapping pairs of characters. */
export function weightOf(word: string): number {
  const first = word.charCodeAt(0);
  if (first >= 0x3400) return 7;
  if (first <= 57) return word.length > 2 ? 15 : 5;
  // Only a ticket id keeps its capitals.
  return first <= 90 ? 30 : 10;
}

const WORDS_OF_DECIDING = keywords(
  "switch switching change plan decide decided decision agreed move moving scrap scratch forget final cancel longer back mehr zurück 改用 换成 改成 决定 采用 计划 不用 不再 取消 收回 作废",
);

/** Two texts that both say "cancel" are not for that about the same thing. */
export const shareSubject = (a: Set<string>, b: Set<string>): boolean =>
  !a.intersection(b).isSubsetOf(WORDS_OF_DECIDING);

/** What a choice is for: its subject without the things chosen between and the words of deciding. */
export function purposeOf(subject: Set<string>): Set<string> {
  return new Set(
    [...subject].filter((word) => !isKindMark(word) && !KIND_OF.has(word) && !WORDS_OF_DECIDING.has(word)),
  );
}
