// A pack is all that an engine ever sees of the chat.
import type { Message } from "../model.ts";
import { bySendTime } from "../model.ts";
import type { Archive } from "../store/database.ts";
import { neighbours } from "../store/messages.ts";

export interface Budget {
  messages: number;
  tokens: number;
  /** Earlier messages of each conversation, added so that replies can be understood. */
  context: number;
}

export interface Pack {
  /** To be read, in the order they were sent. */
  messages: Message[];
  /** Already read; claims may cite them. */
  context: Message[];
  /** How many candidates the budget left out. */
  omitted: number;
}

/** Ids, names and times cost about this much for each message. */
const TOKENS_PER_MESSAGE = 35;

/** Roughly four Latin characters, or one Chinese, to a token. */
export function estimateTokens(text: string): number {
  return Math.ceil(Buffer.byteLength(text) / 3.3);
}

/** `maxLength` is where the text will be cut. */
export function tokensOf({ text }: Message, maxLength = text.length): number {
  return estimateTokens(text.slice(0, maxLength)) + TOKENS_PER_MESSAGE;
}

/** Takes candidates from the start until the budget is spent, and always at least one. */
export function buildPack(db: Archive, candidates: Message[], budget: Budget): Pack {
  const messages: Message[] = [];
  let tokens = 0;
  for (const message of candidates) {
    tokens += tokensOf(message);
    if (messages.length > 0 && (messages.length >= budget.messages || tokens > budget.tokens)) break;
    messages.push(message);
  }
  messages.sort(bySendTime);
  const firsts = [...Map.groupBy(messages, ({ conversation_id }) => conversation_id).values()].flatMap(
    ([first]) => first ?? [],
  );
  const context = budget.context > 0 ? firsts.flatMap((first) => neighbours(db, first, "before", budget.context)) : [];
  return { messages, context, omitted: candidates.length - messages.length };
}
