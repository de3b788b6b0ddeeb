import { counted } from "../../text/numbers.ts";
import { fileLines, messageTable } from "../render/messages.ts";
import type { View } from "../render/view.ts";
import type { AskResult } from "./ask.ts";

const TITLES_SHOWN = 3;
const WEAKEST_SHOWN = 0.45;

function describePlan({ plan }: AskResult, view: View): string {
  const { since, until } = plan.period ?? {};
  const titles = plan.conversations.map(({ title }) => title);
  const more = titles.length > TITLES_SHOWN ? ` +${titles.length - TITLES_SHOWN}` : "";
  const terms = [...new Set([...plan.ids, ...plan.exact, ...plan.terms])];
  const isList = ["actions", "blockers", "decisions"].includes(plan.intent);
  return [
    isList && plan.status !== "any" ? `${plan.intent}, ${plan.status}` : plan.intent,
    plan.period
      ? `${since ? view.shortTime(since) : "the start"} to ${until ? view.shortTime(until) : "now"}`
      : "any time",
    plan.due_by && `due by ${plan.due_by} first`,
    plan.people.length > 0 && `people: ${plan.people.map(({ names }) => names.join(" or ")).join(", ")}`,
    titles.length > 0 && `in: ${titles.slice(0, TITLES_SHOWN).join(", ")}${more}`,
    terms.length > 0 && `terms: ${terms.join(", ")}`,
    plan.added_terms.length > 0 && `also tried: ${plan.added_terms.join(", ")}`,
  ]
    .filter(Boolean)
    .join(" · ");
}

export function renderAnswer(result: AskResult, view: View): string {
  const { basis, notes, heading, points, messages, files, plan } = result;
  const opening = [
    view.paint("dim", view.hang("Read as: ", describePlan(result, view))),
    "",
    ...notes.map((note) => view.paint("yellow", view.hang("", note))),
    view.paint("bold", view.hang("", heading)),
  ];
  if (basis === "nothing") return opening.join("\n");
  const lines = points.flatMap(({ label, text, latest, item_id, evidence }) => [
    view.hang("  - ", text),
    ...(latest ? [view.hang("    → ", latest)] : []),
    `    ${[label && view.paint("dim", view.clip(label, 80)), view.paint("cyan", [item_id ?? [], evidence].flat().join(" "))].filter(Boolean).join("  ")}`,
  ]);
  // What the answer cites needs no second line, unless the messages themselves are what was asked for.
  const listsAll = basis === "model" || (basis === "ledger" && plan.intent === "discussion");
  const quoted = new Set(listsAll ? [] : points.flatMap(({ evidence }) => evidence));
  const unquoted = messages.filter(({ id }) => !quoted.has(id));
  const others = unquoted.filter(({ id, score }) => score >= WEAKEST_SHOWN || id in result.references);
  const weak =
    unquoted.length > others.length
      ? `--json has ${counted(unquoted.length - others.length, "weaker match", "weaker matches")}. `
      : "";
  const table = messageTable(others, view, [...plan.exact, ...plan.terms]);
  return [
    ...opening,
    ...lines,
    ...(others.length > 0
      ? ["", view.paint("bold", listsAll ? "Messages, best first" : "Other messages that may bear on it"), ...table]
      : []),
    ...fileLines(files, view, plan.terms),
    "",
    `${weak || (result.truncated ? "--limit shows more. " : "")}Check any line with \`teams evidence ID\`.`,
    view.coverage(result.coverage),
  ].join("\n");
}
