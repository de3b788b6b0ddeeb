import type { Action, Blocker, Decision, Question } from "../../digest/schema.ts";
import type { Style, View } from "./view.ts";

export type ListedItem = Decision | Action | Blocker | Question;

const STATUS_STYLES: Record<string, Style> = {
  confirmed: "green",
  reversed: "red",
  tentative: "yellow",
  open: "yellow",
};
const CITATIONS_SHOWN = 3;

export function textOf(item: ListedItem): string {
  if ("decision" in item) return item.decision;
  if ("task" in item) return item.task;
  return "blocker" in item ? item.blocker : item.question;
}

function factsOf(item: ListedItem): string[] {
  if ("decision" in item)
    return [item.participants.join(", "), item.superseded_by ? `replaced by ${item.superseded_by}` : ""];
  const owner = item.mine ? "you" : item.owner;
  if ("task" in item) return [owner ?? "no owner", item.due ? `due ${item.due}` : ""];
  return "question" in item ? [`${item.asked_by} asks${owner ? ` ${owner}` : ""}`] : [owner ?? ""];
}

/** Two lines for each item: what it says, then who, where and its messages. */
export function itemLines(items: ListedItem[], view: View): string[] {
  const statusWidth = Math.max(...items.map(({ status }) => status.length));
  return items.flatMap((item) => {
    const lead = `  ${view.paint("cyan", item.id)}  ${view.paint(STATUS_STYLES[item.status] ?? "dim", item.status.padEnd(statusWidth))}  `;
    const indent = view.widthOf(lead);
    const more = item.evidence.length > CITATIONS_SHOWN ? ` +${item.evidence.length - CITATIONS_SHOWN}` : "";
    const facts = [
      ...factsOf(item),
      view.clip(item.conversation, 30),
      item.evidence.slice(0, CITATIONS_SHOWN).join(" ") + more,
    ];
    return [
      lead + view.clip(textOf(item), Math.max(40, view.width - indent)),
      " ".repeat(indent) + view.paint("dim", facts.filter(Boolean).join(" · ")),
    ];
  });
}
