// A concept is one thing that a question asks about, with every row of the index that has it in some form.
import type { Archive } from "../store/database.ts";
import { hiddenRows, rowCount, rowsWith } from "../store/postings.ts";
import { irregularForms, synonymsOf } from "./question/glossary.ts";
import { isChinese, isTicket } from "./question/words.ts";

export interface Concept {
  term: string;
  /** Rare things weigh more. */
  weight: number;
  /** By row: 100 for the word itself, less for a weaker sign of it, 0 for none. */
  strength: Uint8Array;
  /** How many rows have it in any form. */
  rows: number;
}

const STRENGTH = { same: 100, file: 70, synonym: 80, title: 60, part: 50 };
const SHORTEST_PREFIX = 5;

type Form = [rows: number[], strength: number];

/** Parts of a word, which find its relatives and survive a typing slip near its end. */
function partsOf(db: Archive, term: string): Form[] {
  if (/^[a-z]{6,}$/.test(term))
    return [[rowsWith(db, term.slice(0, Math.max(SHORTEST_PREFIX, term.length - 4)), "words", true), STRENGTH.part]];
  if (!isChinese(term) || term.length < 3) return [];
  return [...term.slice(1)].map((_, at) => [rowsWith(db, term.slice(at, at + 2)), STRENGTH.part]);
}

export class Concepts {
  readonly size: number;
  private readonly hidden: number[];

  constructor(private readonly db: Archive) {
    this.size = rowCount(db) + 1;
    this.hidden = hiddenRows(db);
  }

  /** `phrases` are pairs of words that the term is part of, which the glossary may know. */
  ofWord(term: string, phrases: string[] = [], fileRows: number[] = []): Concept {
    const { db } = this;
    const forms = (words: string[], strength: number): Form[] => words.map((word) => [rowsWith(db, word), strength]);
    const synonyms = [term, ...phrases].flatMap(synonymsOf);
    return this.combine(
      term,
      [
        ...forms([term, ...irregularForms(term)], STRENGTH.same),
        ...forms(synonyms, STRENGTH.synonym),
        [fileRows, STRENGTH.file],
        ...(isTicket(term) ? [] : partsOf(db, term)),
      ],
      [term, ...synonyms].flatMap((word) => rowsWith(db, word, "title")),
    );
  }

  /** Only these very words, side by side. */
  ofPhrase(phrase: string, share = 1): Concept {
    const concept = this.combine(phrase, [[rowsWith(this.db, phrase), STRENGTH.same]], []);
    return { ...concept, weight: concept.weight * share };
  }

  /** A title is shared by a whole conversation, so it does not make a word count as common. */
  private combine(term: string, forms: Form[], titled: number[]): Concept {
    const strength = new Uint8Array(this.size);
    for (const [rows, value] of forms) for (const row of rows) strength[row] = Math.max(strength[row] ?? 0, value);
    for (const row of this.hidden) strength[row] = 0;
    const count = (): number => strength.reduce((sum, value) => sum + value, 0) / STRENGTH.same;
    const frequency = count();
    for (const row of titled) strength[row] = Math.max(strength[row] ?? 0, STRENGTH.title);
    for (const row of this.hidden) strength[row] = 0;
    const rows = titled.length > 0 ? count() : frequency;
    const typical = frequency + (rows - frequency) * 0.3;
    return { term, strength, rows, weight: Math.log(1 + this.size / (typical + 1)) ** 1 };
  }
}
