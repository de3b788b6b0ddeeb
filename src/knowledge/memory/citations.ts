// Which messages an entry cites, and whether it repeats their words. What repeats a message shares its fate.
import type { Message } from "../../model.ts";
import type { Citation, Content } from "../../store/memory.ts";
import { phraseForm } from "../../text/index-terms.ts";
import { wordsOf } from "./content.ts";

/** This many words in a row are no coincidence. A Chinese character counts as one. */
const RUN = 5;

export function cite({ id, conversation_id, text }: Message, derived = ""): Citation {
  return { message_id: id, conversation_id, text, derived, copied: false, approved: false, shared: null };
}

function repeats(entryForm: string, source: string): boolean {
  const words = phraseForm(source).split(" ").filter(Boolean);
  const length = Math.min(RUN, words.length);
  for (let start = 0; length > 0 && start + length <= words.length; start++) {
    if (entryForm.includes(` ${words.slice(start, start + length).join(" ")} `)) return true;
  }
  return false;
}

/** Each message once, the first citation of it winning, and marked by whether `content` repeats it. */
export function citationsFor(content: Content, citations: Citation[]): Citation[] {
  const form = phraseForm(wordsOf(content));
  const byMessage = Map.groupBy(citations, ({ message_id, shared }) => message_id ?? JSON.stringify(shared));
  return [...byMessage.values()].map((same) => {
    const first = same[0] as Citation;
    const others = same.flatMap(({ text, derived }) => [text, ...derived.split("\f")]);
    const derived = [...new Set(others)].filter((text) => text !== first.text && repeats(form, text));
    return { ...first, derived: derived.join("\f"), copied: derived.length > 0 || repeats(form, first.text) };
  });
}

export const messageIdsIn = (text: string): string[] => [...new Set(text.match(/\bm_[0-9a-z]{12}\b/g))];

export const citedIds = (citations: Citation[]): string[] => citations.flatMap(({ message_id }) => message_id ?? []);
