// What one message says, sentence by sentence, before anything is known about its surroundings.
import type { Message } from "../../../model.ts";
import { keywords } from "../../../text/keywords.ts";
import english from "./lexicon/en.txt" with { type: "text" };
import chinese from "./lexicon/zh.txt" with { type: "text" };
import { PhraseBook, tokenize } from "./phrases.ts";

const CUES = [
  "decided",
  "switch",
  "proposal",
  "hedge",
  "condition",
  "hearsay",
  "joke",
  "undecided",
  "approval",
  "refusal",
  "request",
  "commitment",
  "acceptance",
  "done",
  "blocked",
  "cleared",
  "question",
  "unsure",
  "negation",
  "smalltalk",
] as const;
export type Cue = (typeof CUES)[number];

export const LEXICONS = [english, chinese];

/** Code, quoted or struck-out words, links and images are not the author's statements. */
const NOT_STATEMENTS =
  /```[\s\S]*?```|~~[^~\n]*~~|"[^"\n]{12,}"|“[^”\n]{6,}”|「[^」\n]{6,}」|https?:\/\/\S+|\[image[^\]\n]*\]|^>.*$/gm;
const SENTENCE = /[^\n.!?。！？]*(?:\.(?=[^\s.])[^\n.!?。！？]*)*[.!?。！？]*/g;
/** A pasted log or document holds its point, if it has one, near the start. */
const MAX_CHARACTERS = 2000;

export interface Sentence {
  /** Exactly as written. */
  text: string;
  cues: Set<Cue>;
  asks: boolean;
}

let phraseBook: PhraseBook<Cue> | undefined;

export class Reading {
  readonly time: number;
  readonly sentences: Sentence[] = [];
  private about: Set<string> | undefined;

  constructor(readonly message: Message) {
    this.time = Date.parse(message.timestamp);
    phraseBook ??= new PhraseBook(LEXICONS, CUES);
    const statements = message.text.slice(0, MAX_CHARACTERS).replace(NOT_STATEMENTS, (span) => "_".repeat(span.length));
    for (const { 0: span, index } of statements.matchAll(SENTENCE)) {
      if (span.trim() === "") continue;
      const tokens = tokenize(span.normalize("NFKC"));
      const cues = phraseBook.cuesIn(tokens);
      const text = message.text.slice(index, index + span.length).trim();
      this.sentences.push({ text, cues, asks: tokens.includes("?") || cues.has("question") });
    }
  }

  get keywords(): Set<string> {
    this.about ??= keywords(this.message.text.slice(0, MAX_CHARACTERS));
    return this.about;
  }

  has(...cues: Cue[]): boolean {
    return this.sentences.some((sentence) => cues.some((cue) => sentence.cues.has(cue)));
  }

  /** The first sentence that states one of the cues, rather than asking about it. */
  stating(...cues: Cue[]): Sentence | undefined {
    return this.sentences.find((sentence) => !sentence.asks && cues.some((cue) => sentence.cues.has(cue)));
  }

  find(cue: Cue): Sentence | undefined {
    return this.sentences.find(({ cues }) => cues.has(cue));
  }
}
