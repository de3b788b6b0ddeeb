// Finds the lexicon's phrases in a sentence. A lexicon is sections headed `[cue]`, or `<class>` for a list of words,
// with patterns separated by new lines or " | ". In a pattern:
//   a/b/c   any one of these; `_` joins the words of one choice     x?   optional
//   <verb>  any word of that class                                  *    up to a few words, within the clause
//   ^ $     the start and end of a clause                           **   any words, across clauses

const TOKEN =
  /[\u3400-\u9fff]|\+1|[a-z\u00df-\u024f][a-z0-9\u00df-\u024f]*(?:'[a-z]+)?|\d+(?:[.:]\d+)*|[,:;?@、]|\p{Extended_Pictographic}| (?=[\u3400-\u9fff])| [-–—]+ /gu;
export const BREAK = ",";
const SHORT_GAP = 8;
const LONG_GAP = 40;

const isHan = (token: string | undefined): boolean => token !== undefined && token >= "\u3400" && token <= "\u9fff";

/** Words, single Chinese characters and emoji. In Chinese chat a space ends a clause as a comma does. */
export function tokenize(text: string): string[] {
  const tokens: string[] = [];
  for (const token of text.toLowerCase().replaceAll("’", "'").match(TOKEN) ?? []) {
    if (token === " ") {
      if (isHan(tokens.at(-1))) tokens.push(BREAK);
    } else {
      tokens.push(token === ";" || token === "、" || token[0] === " " ? BREAK : token);
    }
  }
  return tokens;
}

const isBoundary = (token: string | undefined): boolean =>
  token === undefined || token === BREAK || token === ":" || token === "?";

/** Choices by their first token. */
type Choices = Map<string, string[][]>;
type Step = { choices: Choices; optional: boolean } | "^" | "$" | "*" | "**";

interface Pattern {
  cue: string;
  steps: Step[];
  atClauseStart: boolean;
}

function matches(steps: Step[], step: number, tokens: string[], at: number): boolean {
  const current = steps[step];
  if (current === undefined) return true;
  if (current === "^")
    return (
      (isBoundary(tokens[at - 1]) || isBoundary(tokens[at])) &&
      matches(steps, step + 1, tokens, isBoundary(tokens[at]) ? at + 1 : at)
    );
  if (current === "$")
    return (
      (isBoundary(tokens[at]) || ((tokens[at] as string) > "\u2000" && !isHan(tokens[at]))) &&
      matches(steps, step + 1, tokens, at)
    );
  if (current === "*" || current === "**") {
    const end = Math.min(tokens.length, at + (current === "*" ? SHORT_GAP : LONG_GAP));
    for (let next = at; next <= end; next++) {
      if (matches(steps, step + 1, tokens, next)) return true;
      if (current === "*" && tokens[next] === BREAK) break;
    }
    return false;
  }
  for (const choice of current.choices.get(tokens[at] ?? "") ?? []) {
    if (
      choice.every((token, index) => tokens[at + index] === token) &&
      matches(steps, step + 1, tokens, at + choice.length)
    )
      return true;
  }
  return current.optional && matches(steps, step + 1, tokens, at);
}

export class PhraseBook<Cue extends string> {
  private readonly byFirstToken = new Map<string, Pattern[]>();

  constructor(lexicons: string[], cues: readonly Cue[]) {
    for (const lexicon of lexicons) this.add(lexicon, cues);
  }

  cuesIn(tokens: string[]): Set<Cue> {
    const found = new Set<string>();
    for (let at = 0; at < tokens.length; at++) {
      const patterns = this.byFirstToken.get(tokens[at] as string);
      if (!patterns) continue;
      const isClauseStart = isBoundary(tokens[at - 1]) || isHan(tokens[at - 1]) !== isHan(tokens[at]);
      for (const { cue, steps, atClauseStart } of patterns) {
        if ((isClauseStart || !atClauseStart) && !found.has(cue) && matches(steps, 0, tokens, at)) found.add(cue);
      }
    }
    return found as Set<Cue>;
  }

  private add(lexicon: string, cues: readonly string[]): void {
    const classes = new Map<string, string[]>();
    const compiled = new Map<string, Choices>();
    const choicesOf = (source: string): Choices => {
      const words = source.split("/").flatMap((word) => (word[0] === "<" ? (classes.get(word) ?? fail(word)) : word));
      return Map.groupBy(
        words.map((word) => tokenize(word.replaceAll("_", " "))),
        ([first]) => first ?? "",
      );
    };
    const toStep = (source: string): Step => {
      if (source === "^" || source === "$" || source === "*" || source === "**") return source;
      const optional = source.length > 1 && source.endsWith("?") && !source.endsWith("/?");
      const key = optional ? source.slice(0, -1) : source;
      if (!compiled.has(key)) compiled.set(key, choicesOf(key));
      return { choices: compiled.get(key) as Choices, optional };
    };
    for (const section of lexicon.replace(/^#.*$/gm, "").split(/^(?=\[\w+\]$|<\w+>$)/m)) {
      const [heading = "", ...lines] = section.trim().split("\n");
      if (heading[0] === "<") classes.set(heading, lines.join(" ").split(/\s+/).filter(Boolean));
      if (heading[0] !== "[") continue;
      const cue = heading.slice(1, -1);
      if (!cues.includes(cue)) fail(heading);
      for (const source of lines.flatMap((line) => line.split(" | ")).filter((line) => line.trim())) {
        const steps = source.trim().split(/ +/).map(toStep);
        const atClauseStart = steps[0] === "^";
        this.index({ cue, steps: atClauseStart ? steps.slice(1) : steps, atClauseStart });
      }
    }
  }

  private index(pattern: Pattern): void {
    const firstTokens = new Set<string>();
    for (const step of pattern.steps) {
      if (typeof step === "string") fail(`a ${pattern.cue} pattern that starts with ${step}`);
      for (const token of step.choices.keys()) firstTokens.add(token);
      if (!step.optional) break;
    }
    for (const token of firstTokens) {
      const patterns = this.byFirstToken.get(token);
      if (patterns) patterns.push(pattern);
      else this.byFirstToken.set(token, [pattern]);
    }
  }
}

function fail(what: string): never {
  throw new Error(`The lexicon has ${what}, which is not defined.`);
}
