import type { Message } from "../../model.ts";
import { reactionSymbol } from "../../text/reactions.ts";
import type { View } from "./view.ts";

const NAME_WIDTH = 18;
const TITLE_WIDTH = 22;
const MIN_TEXT_WIDTH = 44;

export const senderOf = (message: Message): string => (message.from_me ? `${message.sender} (you)` : message.sender);

/** The text, with what a reader would otherwise miss: files, a forward, and that it was edited or deleted. */
export function bodyOf(message: Message): string {
  if (message.deleted) return "[deleted by its author]";
  const reactions = Map.groupBy(message.reactions, ({ type }) => reactionSymbol(type));
  const quotes = message.quotes.filter(({ kind, text }) => text && (kind === "forward" || message.text === ""));
  return [
    message.text,
    ...quotes.map(
      ({ kind, sender, text }) =>
        `[${kind === "forward" ? "forwarded" : "quoted"}${sender ? ` from ${sender}` : ""}: ${text}]`,
    ),
    ...message.attachments.map(({ name }) => `[file: ${name}]`),
    message.edited ? "(edited)" : "",
    ...[...reactions].map(([symbol, list]) => `[${symbol} ${list.map(({ sender }) => sender).join(", ")}]`),
  ]
    .filter(Boolean)
    .join(" ");
}

/** The part of a text around the first of `terms`, so that a match late in a long message is still shown. */
function excerpt(text: string, terms: string[], width: number): string {
  const lower = text.toLowerCase();
  const at = Math.min(...terms.map((term) => lower.indexOf(term.toLowerCase())).filter((index) => index >= 0));
  if (!Number.isFinite(at) || Bun.stringWidth(text.slice(0, at)) < width * 0.6) return text;
  return `…${text.slice(at - 12).replace(/^[\udc00-\udfff]/, "")}`;
}

/** One line for each message. */
export function messageTable(messages: Message[], view: View, terms: string[] = []): string[] {
  const oneConversation = messages.every(({ conversation_id }) => conversation_id === messages[0]?.conversation_id);
  const leads = view.table(
    messages.map((message) => [
      view.paint("cyan", message.id),
      view.paint("dim", view.shortTime(message.timestamp)),
      oneConversation ? "" : view.paint("dim", view.clip(message.conversation, TITLE_WIDTH)),
      view.paint("bold", view.clip(message.sender, NAME_WIDTH)),
    ]),
  );
  const leadWidth = Math.max(...leads.map((lead) => view.widthOf(lead))) + 2;
  const width = Math.max(MIN_TEXT_WIDTH, view.width - leadWidth);
  const lines = messages.map((message, index) => {
    const text = view.clip(excerpt(bodyOf(message), terms, width), width);
    return view.pad(leads[index] ?? "", leadWidth) + (message.noise ? view.paint("dim", text) : text);
  });
  return oneConversation && messages[0]
    ? [view.paint("bold", view.clip(messages[0].conversation, view.width)), ...lines]
    : lines;
}

/** Whole texts, wrapped. `mark` puts a sign before a message. */
export function transcript(messages: Message[], view: View, mark: (message: Message) => string = () => " "): string[] {
  const names = messages.map((message) => view.clip(message.sender, NAME_WIDTH));
  const nameWidth = Math.max(...names.map((name) => view.widthOf(name)));
  return messages.map((message, index) => {
    const name = view.paint("bold", view.pad(names[index] ?? "", nameWidth));
    const lead = `${mark(message)} ${view.paint("cyan", message.id)}  ${view.paint("dim", view.shortTime(message.timestamp))}  ${name}  `;
    const original = message.reply_to ? `(replying to ${message.reply_to}) ` : "";
    return view.hang(lead, original + bodyOf(message));
  });
}
