// Other ways to write a word: its irregular forms, its synonyms and the other language.
import { stem } from "../../text/keywords.ts";
import glossary from "./glossary.txt" with { type: "text" };
import irregular from "./irregular.txt" with { type: "text" };

type Groups = Map<string, string[]>;

const keyOf = (entry: string): string => entry.split(" ").map(stem).join(" ");
const uncommented = (text: string): string => text.replace(/^#.*\n/gm, "").trim();

function groupsOf(groups: string[][], key: (entry: string) => string): Groups {
  const byEntry: Groups = new Map();
  for (const group of groups) {
    for (const entry of group) byEntry.set(key(entry), [...(byEntry.get(key(entry)) ?? []), ...group]);
  }
  return byEntry;
}

let synonyms: Groups | undefined;
let forms: Groups | undefined;

/** Keyed by stem, which leaves Chinese as it is. */
export function glossaryEntries(): Groups {
  synonyms ??= groupsOf(
    uncommented(glossary)
      .split("\n")
      .map((line) => line.split(", ")),
    keyOf,
  );
  return synonyms;
}

export function synonymsOf(term: string): string[] {
  return [...new Set(glossaryEntries().get(keyOf(term)))].filter((entry) => keyOf(entry) !== keyOf(term));
}

export function irregularForms(word: string): string[] {
  forms ??= groupsOf(
    uncommented(irregular)
      .split(/,\s+/)
      .map((group) => group.split(" ")),
    (entry) => entry,
  );
  const group = forms.get(word) ?? forms.get(word.replace(/(ing|s)$/, "")) ?? forms.get(word.replace(/ing$/, "e"));
  return group?.filter((form) => form !== word) ?? [];
}
