// Where a search's words stand in a text. The index keeps no text, so it cannot say.
import { fold } from "../text/normalize.ts";

/** Start and end in UTF-16 units, the end excluded. */
export type Range = [number, number];
export type Highlighter = (text: string) => Range[];

export interface Excerpt {
  text: string;
  highlights: Range[];
}

const EXCERPT_LENGTH = 200;
const LEAD_IN = 40;
const ENDINGS = "(?:[b-z]?(?:ing|ed)|e|e?s|ie[sd]|y|ly|ments?|(?:at)?ions?|al)?";
const PIECE = /[a-z0-9\u00df-\u052f]+|[\u3040-\u9fff\uac00-\ud7af]+/g;
const BETWEEN_PIECES = "[^a-z0-9\\u00df-\\u052f\\u3040-\\u9fff\\uac00-\\ud7af]*";

/** Folds case, accents and full-width forms without moving any character. */
function foldInPlace(text: string): string {
  return text.replace(/[A-Z]+|[\u00c0-\u052f\uff01-\uff5e]/g, (part) => {
    const folded = fold(part);
    return folded.length === part.length ? folded : part;
  });
}

function piecePattern(piece: string): string {
  if (piece.charCodeAt(0) >= 0x3040) return piece;
  if (!/^[a-z]{4,}$/.test(piece)) return `(?<![a-z0-9])${piece}s?(?![a-z0-9])`;
  const root = piece
    .replace(/(?<=.{3})(?:ing|ed|ies|ied|es|e|s|y|ments?)$/, "")
    .replace(/(?<=..)([^aeiou])\1$/, "$1$1?");
  return `(?<![a-z0-9])(?:${piece}|${root}${ENDINGS})(?![a-z0-9])`;
}

function termPattern(term: string): string {
  const folded = fold(term).replaceAll("\ufe0f", "");
  const pieces = folded.match(PIECE);
  return pieces && !/[a-z][+#]+$/.test(folded) ? pieces.map(piecePattern).join(BETWEEN_PIECES) : RegExp.escape(folded);
}

export function highlighter(terms: string[]): Highlighter {
  const patterns = terms
    .toSorted((a, b) => b.length - a.length)
    .map(termPattern)
    .filter(Boolean);
  if (patterns.length === 0) return () => [];
  const pattern = new RegExp(patterns.join("|"), "g");
  return (text) => [...foldInPlace(text).matchAll(pattern)].map(({ index, 0: found }) => [index, index + found.length]);
}

/** A short stretch of the text around its first match. */
export function excerptOf(whole: string, highlight: Highlighter, length = EXCERPT_LENGTH): Excerpt {
  const line = whole.replace(/\s+/g, " ").trim();
  const first = highlight(line)[0]?.[0] ?? 0;
  const start = Math.max(0, Math.min(first - LEAD_IN, line.length - length));
  const end = start + length;
  const part = line.slice(start, end).replace(/^[\udc00-\udfff]|[\ud800-\udbff]$/g, "");
  const text = `${start > 0 ? "…" : ""}${part}${end < line.length ? "…" : ""}`;
  return { text, highlights: highlight(text) };
}
