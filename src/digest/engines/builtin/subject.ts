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

/** "For the billing service…", "…for our admin panel", "订单服务用…": the part of the work that a choice is for. */
const SCOPE =
  /\b(?:for (?:the|our)|für (?:de[nr]|die|das|unsere?n?)) ((?:(?!we\b|wir\b)[\p{L}-]+ ?){1,3})|(?:^|[，,：:])(\p{sc=Han}{2,6}(?:服务|系统|平台|模块|项目|后台|端))/iu;
const ANY_PART = keywords("service app system team project platform module rest time moment 服务 系统 平台 模块 项目");

function scopeOf(text: string): Set<string> {
  const [, latin, chinese] = SCOPE.exec(text) ?? [];
  return purposeOf(keywords(latin ?? chinese?.replace(/服务|系统|平台|模块|项目/g, " ") ?? "")).difference(ANY_PART);
}

/** Each text says what its choice is for, and neither mentions the other's. */
export function servesAnother(a: string, b: string): boolean {
  const [first, second] = [scopeOf(a), scopeOf(b)];
  return first.size > 0 && second.size > 0 && first.isDisjointFrom(keywords(b)) && second.isDisjointFrom(keywords(a));
}
