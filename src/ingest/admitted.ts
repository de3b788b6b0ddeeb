// A batch in the form in which it is written.
import type { Batch, SourceMessage, SourcePerson, TeamsExtractor } from "../extractors/extractor.ts";
import type { Exclusion } from "../store/forget-rules.ts";
import { type NormalizedMessage, normalizeMessage } from "./normalize.ts";

export interface Admitted extends Omit<Batch, "messages"> {
  messages: NormalizedMessage[];
  /** How many messages were held back. */
  withheld: number;
  exclusions: Exclusion[];
}

/** Many people have no profile in the cache, so their names also come from messages and quotes. */
export function peopleNamedIn(messages: SourceMessage[]): SourcePerson[] {
  const people = new Map<string, SourcePerson[]>();
  const note = (account: string, id: string | null, name: string | null): void => {
    if (!id) return;
    const spellings = people.get(id) ?? [];
    if (spellings.some((known) => known.name === name && known.account === account)) return;
    people.set(id, [...spellings, { account, id, name, address: null, aliases: [], fromProfile: false }]);
  };
  for (const { account, sender, senderName } of messages) note(account, sender, senderName);
  for (const { account, quotes } of messages) for (const quote of quotes) note(account, quote.sender, quote.senderName);
  return [...people.values()].flat();
}

export function admitAll(batch: Batch, backend: TeamsExtractor): Admitted {
  return {
    ...batch,
    people: [...batch.people, ...peopleNamedIn(batch.messages)],
    messages: batch.messages.map((message) => normalizeMessage(message, backend)),
    withheld: 0,
    exclusions: [],
  };
}
