// The answer without a model: the ledger's items or the best messages in their own words, each with its citations.
import { evidenceOf, type Item } from "../../digest/ledger/item.ts";
import type { Coverage, Message } from "../../model.ts";
import { excerptOf, highlighter } from "../../retrieval/highlight.ts";
import type { Plan } from "../../retrieval/question/plan.ts";
import { shorten } from "../../text/normalize.ts";
import { formatTime } from "../../time.ts";
import { bodyOf } from "../render/messages.ts";
import type { Findings } from "./gather.ts";
import { WORDING, type Wording } from "./wording.ts";

export interface Point {
  /** Such as `decision, confirmed`, or a message's sender and time. */
  label: string;
  text: string;
  item_id: string | null;
  evidence: string[];
}

export interface Answer {
  /** What it rests on. */
  basis: "ledger" | "messages" | "model" | "nothing";
  /** What the reader should know first, such as an ambiguous name. */
  notes: string[];
  heading: string;
  points: Point[];
}

export interface Setting {
  zone: string;
  me: string[];
  coverage: Coverage;
  limit: number;
}

const MESSAGES_QUOTED = 3;
const CITATIONS = 3;
/** A subject has few items that answer it; the rest only lie near it. */
const MOST_ITEMS: Partial<Record<Plan["intent"], number>> = { outcome: 4, highlights: 10, changes: 10, discussion: 8 };

function itemPoint(item: Item, words: Wording, me: string[]): Point {
  const label = (key: string): string => words.labels[key] ?? key;
  const person = item.kind === "action" ? item.owner : item.author;
  const who = person ? (me.includes(person.id ?? "") ? label("you") : person.name) : label("nobody");
  const evidence = evidenceOf(item);
  return {
    label: [label(item.kind), label(item.status), who, item.due && words.due(item.due)].filter(Boolean).join(", "),
    text: shorten(item.text, 300),
    item_id: item.id,
    // The last message is the one that gave it its status.
    evidence: evidence.length > CITATIONS ? [...evidence.slice(0, CITATIONS - 1), ...evidence.slice(-1)] : evidence,
  };
}

function notesOf(plan: Plan, findings: Findings, words: Wording, zone: string): string[] {
  const { since, until } = plan.period ?? {};
  const isInPeriod = ({ timestamp }: Message): boolean =>
    Date.parse(timestamp) >= (since ?? 0) && Date.parse(timestamp) <= (until ?? Number.POSITIVE_INFINITY);
  const isPlain = plan.intent === "search";
  return [
    ...plan.people.map(({ words: typed, names, ids }) =>
      ids.length === 0 ? words.noMe : names.length > 1 ? words.ambiguous(typed, names) : "",
    ),
    findings.unknown.length > 0 && !(findings.widened && findings.messages.length > 0)
      ? words.unknown(findings.unknown)
      : "",
    findings.widened && findings.messages.length > 0 ? words.widened(plan.terms) : "",
    isPlain && findings.messages.length > 0 && !findings.messages.some(isInPeriod) ? words.outsidePeriod : "",
    plan.intent === "outcome" &&
    plan.terms.length + plan.ids.length + plan.conversations.length + plan.exact.length === 0
      ? words.whichThread
      : "",
    findings.readSince === null ? "" : words.readSince(formatTime(findings.readSince, zone).slice(0, 10)),
  ].filter(Boolean);
}

export function composeAnswer(plan: Plan, findings: Findings, { zone, me, coverage, limit }: Setting): Answer {
  const words = WORDING[plan.language];
  const notes = notesOf(plan, findings, words, zone);
  const isPlain = plan.intent === "search" || plan.intent === "discussion";
  const wanted = words.wanted[plan.intent];
  if (findings.messages.length === 0) {
    const { earliest, latest } = coverage;
    const covered =
      earliest && latest ? words.covered(formatTime(earliest, zone), formatTime(latest, zone)) : words.empty;
    return {
      basis: "nothing",
      notes,
      heading: `${words.nothing(isPlain ? (words.labels.messages ?? "") : wanted)} ${covered}`,
      points: [],
    };
  }
  if (findings.items.length > 0 && (plan.intent !== "search" || findings.widened)) {
    const shown = findings.items.slice(0, Math.min(limit, MOST_ITEMS[plan.intent] ?? limit));
    if (plan.intent === "changes" || plan.intent === "discussion") shown.sort((a, b) => b.updated_at - a.updated_at);
    const points = shown.map((item) => itemPoint(item, words, me));
    return { basis: "ledger", notes, heading: words.found(wanted, shown.length, findings.items.length), points };
  }
  const highlight = highlighter(plan.terms);
  const points = findings.messages.slice(0, MESSAGES_QUOTED).map((message) => ({
    label: `${message.sender}, ${formatTime(message.timestamp, zone)}`,
    text: excerptOf(bodyOf(message), highlight).text,
    item_id: null,
    evidence: [message.id],
  }));
  return { basis: "messages", notes, heading: isPlain ? words.closest : words.onlyMessages(wanted), points };
}

export function answerText({ notes, heading, points }: Answer): string {
  const lines = points.map(
    ({ label, text, evidence }) => `- ${label ? `(${label}) ` : ""}${text} [${evidence.join(", ")}]`,
  );
  return [...notes, heading, ...lines].join("\n");
}
