import { fold } from "../../text/normalize.ts";

/** Where a quote stands in its message. Grounding accepts a quote that differs as `fold` allows, so this does too. */
export function quoteRange(text: string, quote: string): [number, number] | null {
  const exact = quote.trim() ? text.indexOf(quote) : -1;
  if (exact >= 0) return [exact, exact + quote.length];
  const squeeze = (part: string): string => fold(part).replace(/\s/g, "");
  const sources: [number, number][] = [];
  let folded = "";
  for (const { 0: character, index } of text.matchAll(/\P{M}\p{M}*/gu)) {
    folded += squeeze(character);
    while (sources.length < folded.length) sources.push([index, index + character.length]);
  }
  const wanted = squeeze(quote);
  const start = wanted ? folded.indexOf(wanted) : -1;
  const [first, last] = [sources[start], sources[start + wanted.length - 1]];
  return first && last ? [first[0], last[1]] : null;
}
