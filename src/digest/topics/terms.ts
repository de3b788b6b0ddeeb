// The words and phrases of a message that could name a topic.
import { TICKET } from "../../text/index-terms.ts";
import { isStopWord, stem } from "../../text/keywords.ts";
import { fold, normalizeText } from "../../text/normalize.ts";
import plainWords from "./plain-words.txt" with { type: "text" };

export interface Term {
  /** The same for all spellings of it. */
  key: string;
  label: string;
  /** How much this use of it looks like the name of something. */
  weight: number;
}

interface Word extends Term {
  plain: boolean;
  chinese: boolean;
}

const PLAIN = new Set(plainWords.replace(/^#.*$/gm, "").split(/\s+/).map(stem));
const CHARACTERS_READ = 600;
const ADDRESSES = /https?:\/\/\S+|\b[\w.+-]{1,64}@[\w-]+\.[\w.]+/g;
const TOKEN = /\p{sc=Han}+|\p{sc=Latin}[\p{sc=Latin}\d]*(?:[-_.][\p{sc=Latin}\d]+)*(?:['’]\p{sc=Latin}+)?|\d\w*|\S/gu;
const BEFORE_NOUN = /^(?:the|an?|our|my|your|their|this|new|of|for|on|about|de[rnms]|die|das|eine?[nmr]?|im|zu[mr])$/;
/** Characters that count, point or join, and so end a Chinese term. */
const CHINESE_FILLER =
  /^[一二两三四五六七八九十几第个条张次份号点天周月年不没别要会能想说看来去到有好对等得着过做用改发加从按为以前后上下里中内多少谁哪啥么吧行完已只刚就这那的了我你他她们是在]+$/;
const WEIGHTS = { ticket: 5, name: 2, noun: 1.2, other: 0.5, chinese: 1.1, phrase: 2.2 };

let segmenter: Intl.Segmenter | undefined;

function chineseWords(run: string, names: Set<string>): (Word | null)[] {
  segmenter ??= new Intl.Segmenter("zh", { granularity: "word" });
  return Array.from(segmenter.segment(run), ({ segment: label }) => {
    const isGrammar = isStopWord(label) || CHINESE_FILLER.test(label) || /[的了我你他她吗吧呢]/.test(label);
    if (isGrammar || names.has(label)) return null;
    return { key: label, label, weight: WEIGHTS.chinese, plain: PLAIN.has(label), chinese: true };
  });
}

function latinWord(token: string, previous: string, names: Set<string>): Word | null {
  const label = token.replace(/['’]s$/, "");
  const folded = fold(label);
  if (folded.length < 2 || /['’]/.test(folded) || isStopWord(folded) || names.has(folded)) return null;
  const isMarked = /.[\p{Lu}\d_]/u.test(label) || (/^\p{Lu}/u.test(label) && /^\p{L}/u.test(previous));
  const isName = isMarked || /\p{sc=Han}/u.test(previous);
  const weight = isName ? WEIGHTS.name : BEFORE_NOUN.test(previous.toLowerCase()) ? WEIGHTS.noun : WEIGHTS.other;
  const key = stem(folded);
  return { key, label, weight, plain: PLAIN.has(key) || (folded.length < 3 && !isMarked), chinese: false };
}

/** Null stands for anything that a phrase cannot span. */
function wordsOf(text: string, names: Set<string>): (Word | null)[] {
  const tokens = text.match(TOKEN) ?? [];
  return tokens.flatMap((token, index) => {
    if (/^\p{sc=Han}/u.test(token)) return chineseWords(token, names);
    return /^\p{sc=Latin}/u.test(token) ? latinWord(token, tokens[index - 1] ?? "", names) : null;
  });
}

/** The segmenter splits a word that it does not know into characters, and a pair of those is a word again. */
function phraseOf(first: Word, second: Word, names: Set<string>): Term | null {
  if (first.chinese !== second.chinese || (first.plain && second.plain) || first.key === second.key) return null;
  if (!first.chinese) {
    const weight = first.plain || second.plain ? WEIGHTS.noun : WEIGHTS.phrase;
    return { key: `${first.key} ${second.key}`, label: `${first.label} ${second.label}`, weight };
  }
  const label = first.label + second.label;
  if (names.has(label) || PLAIN.has(label) || isStopWord(label)) return null;
  return { key: label, label, weight: label.length > 3 ? WEIGHTS.phrase : WEIGHTS.chinese };
}

/** Each term once. `names` holds the folded parts of people's names, which are no topics. */
export function termsOf(message: string, names: Set<string>): Term[] {
  const terms = new Map<string, Term>();
  const add = (term: Term | null): void => {
    if (term && term.weight > (terms.get(term.key)?.weight ?? 0)) terms.set(term.key, term);
  };
  const text = normalizeText(message.slice(0, CHARACTERS_READ))
    .replace(ADDRESSES, "|")
    .replace(TICKET, (ticket) => {
      // In lower case it is more often a host or a model than a ticket.
      const weight = /^[A-Z]{2}/.test(ticket) ? WEIGHTS.ticket : WEIGHTS.name;
      add({ key: ticket.toUpperCase(), label: ticket, weight });
      return "|";
    });
  const words = wordsOf(text, names);
  for (const [index, word] of words.entries()) {
    if (!word) continue;
    if (!word.plain && word.label.length > 1) add(word);
    const next = words[index + 1];
    if (next) add(phraseOf(word, next, names));
  }
  return [...terms.values()];
}

/** The ways in which people are addressed: each word of a name, and a Chinese name with and without its surname. */
export function nameParts(names: string[]): Set<string> {
  const words = names.flatMap((name) => fold(name).split(/[^\p{L}\p{N}]+/u));
  const chinese = words.filter((word) => /^\p{sc=Han}{2,4}$/u.test(word));
  const forms = chinese.flatMap((name) => {
    const surname = name.slice(0, 1);
    const titled = [..."总工姐哥"].map((title) => surname + title);
    return [name.slice(-2), name.slice(0, 2), `老${surname}`, `小${surname}`, ...titled];
  });
  return new Set([...words, ...forms]);
}
