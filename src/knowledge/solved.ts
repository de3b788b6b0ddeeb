// Solved problems and how-tos, found in chat by rule. Every part of one is a message's own words.
import { deriveId } from "../ids.ts";
import type { Message, Scope } from "../model.ts";
import type { Archive } from "../store/database.ts";
import { latestMessages } from "../store/messages.ts";
import { keywords } from "../text/keywords.ts";
import { shorten } from "../text/normalize.ts";
import { DAY, HOUR } from "../time.ts";
import * as cues from "./solved-cues.ts";

export interface Cited {
  message_id: string;
  sender_id: string | null;
  sender: string;
  at: number;
  /** The start of the message's text, unchanged. */
  quote: string;
}

export interface Lesson {
  /** From its first message, so it stays the same as the thread grows. */
  id: string;
  kind: "solved" | "how_to";
  title: string;
  conversation_id: string;
  /** When its first message was sent. */
  at: number;
  /** The fault or the question. Null if the solution's message tells the whole story. */
  problem: Cited | null;
  /** Never empty. */
  solution: Cited[];
  /** Somebody saying that it worked. */
  confirmation: Cited | null;
}

/** Raise it when the rules change, so that what was found by the old ones is looked for again. */
export const LESSON_RULES = 2;
/** How long after its first message a lesson can go on. Nothing before that message bears on it. */
export const LESSON_SPAN = 4 * DAY;
const MAX_FOLLOWERS = 150;
const MAX_QUOTE = 2000;
/** How far into a step its verb may start, which allows for a word such as "then". */
const VERB_WITHIN = 6;
/** Without a thread or a shared subject, only the next few messages can be about the same thing. */
const NEARBY = { messages: 6, time: 2 * HOUR };

export const citedIn = ({ problem, solution, confirmation }: Lesson): Cited[] =>
  [problem ?? [], solution, confirmation ?? []].flat();

/** A message, with each test made at most once. */
class Line {
  readonly at: number;
  readonly text: string;
  private words: Set<string> | undefined;
  private readonly results = new Map<RegExp, boolean>();

  constructor(readonly message: Message) {
    this.at = Date.parse(message.timestamp);
    this.text = message.text.slice(0, MAX_QUOTE).replace(/[\ud800-\udbff]$/, "");
  }

  has(cue: RegExp): boolean {
    const result = this.results.get(cue) ?? cue.test(this.text);
    this.results.set(cue, result);
    return result;
  }

  /** It says so as a fact. */
  reports(cue: RegExp): boolean {
    return this.has(cue) && !this.has(cues.UNREAL) && !cues.isQuestion(this.text);
  }

  get keywords(): Set<string> {
    this.words ??= keywords(this.text);
    return this.words;
  }

  get cited(): Cited {
    const { id, sender_id, sender } = this.message;
    return { message_id: id, sender_id, sender, at: this.at, quote: this.text };
  }
}

/** Chinese yields about two keywords for each word. */
export const weight = (words: Iterable<string>): number =>
  [...words].reduce((sum, word) => sum + (word.charCodeAt(0) >= 0x3400 ? 0.6 : 1), 0);

function sharesSubject(a: Line, b: Line): boolean {
  const shared = [...a.keywords.intersection(b.keywords)];
  const isReference = (word: string): boolean => /^(?:[A-Z].*-)?\d{3,}$/.test(word) && !/00$/.test(word);
  return (
    shared.some(isReference) || weight(shared) >= Math.max(2, Math.min(weight(a.keywords), weight(b.keywords)) / 3)
  );
}

/** The later messages that pass `wanted` and are about the same thing as the one at `start`. */
function followers(lines: Line[], start: number, wanted: (line: Line) => boolean): Line[] {
  const first = lines[start] as Line;
  const thread = new Set([first.message.id]);
  const found: Line[] = [];
  let between = 0;
  for (const line of lines.slice(start + 1, start + 1 + MAX_FOLLOWERS)) {
    if (line.at - first.at > LESSON_SPAN) break;
    const { id, parent_id, reply_to } = line.message;
    const isReply = thread.has(parent_id ?? "") || thread.has(reply_to ?? "");
    if (isReply) thread.add(id);
    const isBeside =
      parent_id === first.message.parent_id && (parent_id !== null || line.message.conversation_type !== "channel");
    const isNearby = isBeside && !reply_to && between++ < NEARBY.messages && line.at - first.at <= NEARBY.time;
    if (wanted(line) && (isReply || isNearby || sharesSubject(first, line))) found.push(line);
  }
  return found;
}

const explains = (line: Line): boolean =>
  (line.reports(cues.CAUSE) || line.reports(cues.CURE)) && weight(line.keywords) >= 4;
const advises = (line: Line): boolean => line.has(cues.REMEDY) && weight(line.keywords) >= 2;

function lesson(kind: Lesson["kind"], problem: Line | null, solution: Line[], confirmation?: Line): Lesson {
  const first = problem ?? (solution[0] as Line);
  return {
    id: deriveId("s", first.message.id),
    kind,
    title: shorten(first.text.trim().split("\n")[0] ?? "", 80),
    conversation_id: first.message.conversation_id,
    at: first.at,
    problem: problem?.cited ?? null,
    solution: solution.map(({ cited }) => cited),
    confirmation: confirmation?.cited ?? null,
  };
}

/** An explanation counts by itself. Advice counts only once somebody says that the fault is gone. */
function solvedFrom(lines: Line[], start: number): Lesson | null {
  const problem = lines[start] as Line;
  const outcomes = followers(lines, start, (line) => explains(line) || line.reports(cues.RECOVERY));
  if (outcomes.length === 0) return null;
  const recovery = outcomes.find((line) => line.reports(cues.RECOVERY));
  const explanations = outcomes
    .filter((line) => explains(line) && (!recovery || line.at <= recovery.at + HOUR))
    .slice(0, 3);
  const advice = followers(lines, start, advises).findLast((line) => recovery && line.at <= recovery.at);
  const isTried = advice && (advice !== recovery || explanations.length === 0);
  const solution = [...new Set([...explanations, ...(isTried ? [advice] : [])])].sort((a, b) => a.at - b.at);
  if (solution.length === 0) return null;
  return lesson("solved", problem, solution, recovery && !solution.includes(recovery) ? recovery : undefined);
}

/** Minutes and agendas are numbered too, but their lines do not start with something to do. */
function hasSteps(line: Line): boolean {
  if (!line.has(cues.REMEDY)) return false;
  const listed = line.text.split(/(?:^|[\s:：;；。])\d[.)、] ?(?!\d)/).slice(1);
  const orders = listed.filter((step) => (cues.REMEDY.exec(step)?.index ?? Number.POSITIVE_INFINITY) <= VERB_WITHIN);
  return line.has(cues.SEQUENCE) || (listed.length >= 2 && orders.length * 2 >= listed.length);
}

function answerFrom(lines: Line[], start: number): Lesson | null {
  const question = lines[start] as Line;
  const isAsker = (line: Line): boolean => line.message.sender_id === question.message.sender_id;
  const teaches = (line: Line): boolean => !isAsker(line) && advises(line) && line.reports(cues.REMEDY);
  const [answer] = followers(lines, start, teaches);
  if (!answer) return null;
  const thanks = followers(
    lines,
    start,
    (line) => isAsker(line) && line.at >= answer.at && line.reports(cues.RECOVERY),
  );
  return lesson("how_to", question, [answer], thanks[0]);
}

function lessonFrom(lines: Line[], start: number): Lesson | null {
  const line = lines[start] as Line;
  if (line.text.length < 6) return null;
  const isTip = line.reports(cues.TIP) && weight(line.keywords) >= 4;
  if (isTip || (hasSteps(line) && !cues.isQuestion(line.text))) return lesson("how_to", null, [line]);
  if (explains(line)) {
    const isWholeStory =
      line.has(cues.CURE) && (line.has(cues.CAUSE) || (line.has(cues.FAULT) && line.has(cues.REMEDY)));
    if (isWholeStory) return lesson("solved", null, [line]);
  }
  const isFault = line.has(cues.FAULT) && !line.has(cues.SUPPOSITION) && !line.reports(cues.RECOVERY);
  return (isFault && solvedFrom(lines, start)) || (line.has(cues.HOW_QUESTION) ? answerFrom(lines, start) : null);
}

/** One for each message that starts a lesson, so two may share a solution. `messages` are oldest first. */
export function lessonCandidates(messages: Message[]): Lesson[] {
  const written = messages.filter(({ noise, deleted, text }) => !noise && !deleted && text !== "");
  return [...Map.groupBy(written, ({ conversation_id }) => conversation_id).values()].flatMap((conversation) => {
    const lines = conversation.map((message) => new Line(message));
    return lines.flatMap((_, index) => lessonFrom(lines, index) ?? []);
  });
}

/** Oldest first. Of those that share a solution, the first is kept: the others repeat its report. */
export function distinctLessons(candidates: Lesson[]): Lesson[] {
  const used = new Set<string>();
  return candidates
    .toSorted((a, b) => a.at - b.at || (a.id < b.id ? -1 : 1))
    .filter(({ solution }) => {
      if (solution.some(({ message_id }) => used.has(message_id))) return false;
      for (const { message_id } of solution) used.add(message_id);
      return true;
    });
}

/** Reads every visible message of the scope. */
export function findLessons(db: Archive, scope: Scope): Lesson[] {
  return distinctLessons(lessonCandidates(latestMessages(db, scope, -1)));
}
