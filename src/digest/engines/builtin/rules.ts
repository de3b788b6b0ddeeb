import { shorten } from "../../../text/normalize.ts";
import { isCheckMark } from "../../../text/reactions.ts";
import { dueDate } from "./due-dates.ts";
import type { Reading } from "./reading.ts";
import type { Tracker } from "./tracker.ts";

const textOf = ({ message }: Reading): string => shorten(message.text, 200);

export function readDecisions(reading: Reading, tracker: Tracker): void {
  if (reading.has("hearsay", "joke", "undecided", "smalltalk", "refusal")) return;
  const proposal = tracker.repliedTo("decision", reading);
  const approval = reading.stating("approval");
  if (proposal?.status === "tentative" && approval && !reading.has("hedge", "condition")) {
    tracker.update(proposal, reading, { status: "confirmed", quote: approval.text, confidence: 0.75 });
    return;
  }
  const settled = reading.has("hedge", "condition", "proposal") ? undefined : reading.stating("decided", "switch");
  const sentence = settled ?? reading.find("proposal");
  if (!sentence || reading.has("request")) return;
  const earlier =
    settled && tracker.about(reading, 2, ({ kind, status }) => kind === "decision" && status === "confirmed");
  const status = settled ? "confirmed" : "tentative";
  const item = tracker.state("decision", reading, {
    status,
    text: textOf(reading),
    quote: sentence.text,
    confidence: 0.7,
  });
  if (earlier && reading.has("switch")) {
    tracker.update(earlier, reading, {
      status: "reversed",
      superseded_by: reading.message.id,
      quote: sentence.text,
      confidence: 0.65,
    });
  }
  const reaction = reading.message.reactions.find(
    ({ type, sender_id }) => isCheckMark(type) && sender_id !== reading.message.sender_id,
  );
  if (item && reaction && !settled)
    tracker.update(item, reading, { status: "confirmed", reaction, quote: "", confidence: 0.75 });
}

export function readActions(reading: Reading, tracker: Tracker): void {
  const { message, time } = reading;
  const due = (): string | null => dueDate(message.text, time, tracker.input.zone);
  const done = reading.has("negation", "condition") ? undefined : reading.stating("done");
  const finished =
    done &&
    tracker.about(
      reading,
      2,
      ({ kind, status, owner }) => kind === "action" && status === "open" && owner?.id === message.sender_id,
    );
  if (finished) tracker.update(finished, reading, { status: "done", quote: done.text, confidence: 0.7 });

  const asked = tracker.repliedTo("action", reading);
  const acceptance = reading.stating("acceptance", "approval", "commitment");
  if (
    asked &&
    acceptance &&
    asked.owner?.id !== asked.author.id &&
    (asked.owner?.id ?? message.sender_id) === message.sender_id
  ) {
    tracker.update(asked, reading, {
      owner: message.sender_id,
      due: due() ?? undefined,
      quote: acceptance.text,
      confidence: 0.8,
    });
    return;
  }
  const request = reading.find("request");
  const sentence = request ?? reading.stating("commitment");
  if (!sentence || reading.has("joke", "smalltalk")) return;
  const owner = request ? (message.mentions.find(({ person_id }) => person_id)?.person_id ?? null) : message.sender_id;
  tracker.state("action", reading, {
    status: "open",
    text: textOf(reading),
    owner,
    due: due(),
    quote: sentence.text,
    confidence: 0.7,
  });
}

export function readBlockers(reading: Reading, tracker: Tracker): void {
  const cleared = reading.has("negation", "condition") ? undefined : reading.stating("cleared");
  const sentence = cleared ?? reading.stating("blocked");
  if (!sentence) return;
  const known = tracker.about(reading, 2, ({ kind, status }) => kind === "blocker" && status === "open");
  if (known) tracker.update(known, reading, { status: cleared && "resolved", quote: sentence.text, confidence: 0.7 });
  else if (!cleared && !reading.has("joke", "smalltalk", "condition")) {
    tracker.state("blocker", reading, {
      status: "open",
      text: textOf(reading),
      owner: reading.message.sender_id,
      quote: sentence.text,
      confidence: 0.7,
    });
  }
}

export function readQuestions(reading: Reading, tracker: Tracker): void {
  const question = reading.sentences.find(({ asks }) => asks);
  const [first] = reading.sentences;
  const asked = tracker.repliedTo("question", reading);
  if (asked?.status === "open" && first && !question && !reading.has("unsure", "joke")) {
    tracker.update(asked, reading, { status: "answered", quote: first.text, confidence: 0.6 });
  }
  if (!question || reading.keywords.size < 3 || reading.has("request", "proposal", "joke", "smalltalk")) return;
  const owner = reading.message.mentions.find(({ person_id }) => person_id)?.person_id ?? null;
  tracker.state("question", reading, {
    status: "open",
    text: textOf(reading),
    owner,
    quote: question.text,
    confidence: 0.65,
  });
}
