// From a question to what will be looked for. Nothing here reads a message.
import type { Language } from "../../model.ts";
import { type Conversation, listConversations } from "../../store/conversations.ts";
import type { Archive } from "../../store/database.ts";
import { listPeople, myIds } from "../../store/people.ts";
import { stem, ticketsIn } from "../../text/keywords.ts";
import { fold, normalizeText } from "../../text/normalize.ts";
import type { Clock } from "../../time.ts";
import { type Intent, type Kind, type Reading, readIntent } from "./intent.ts";
import { findPeople, type NamedPerson } from "./people.ts";
import { findPeriod, lastDays, type NamedPeriod } from "./period.ts";
import { isChinese, isTicket, subjectWords } from "./words.ts";

export interface Plan {
  intent: Intent;
  language: Language;
  kinds: Kind[];
  status: Reading["status"];
  period: NamedPeriod | null;
  people: NamedPerson[];
  conversations: Pick<Conversation, "id" | "title">[];
  terms: string[];
  /** The answer must be about the terms. If not, they may be only a turn of phrase, and put their matches first. */
  strict: boolean;
  /** Ticket ids and quoted phrases. A message that has one comes before any that has none. */
  exact: string[];
  /** Ids and Teams links of the messages or items that it points at. */
  ids: string[];
}

const POINTER = /(?:https:\/\/[^\s/]+|msteams:)\/\S*l\/message\/[!-~]+|\b[mdabq]_[0-9a-z]{12}\b/gi;
const QUOTED = /["“「『]([^"“”「」『』]{2,80})["”」』]|(?<![a-z])'([^']{2,80})'(?![a-z])/g;
const ME =
  /\b(?:i|my|mine|ich|meine?)\b|(?<!\b(?:give|show|tell|get|find|catch|fill|brief|update|remind|bring|send|write) )\bme\b|(?<!帮|^给|[,。 请]给|告诉|替)我(?!们|想)/;
const PLACE = /\b(?:channel|chat|group|meeting|call|room)\b|群|频道|会上|会议/;
/** What marks a word as the subject beyond doubt. */
const BEFORE_SUBJECT = "(?:\\b(?:about|regarding|concerning|on|of|for|with|around) (?:the |our )?|关于 ?|有关 ?)";
const AFTER_SUBJECT = " ?(?:项目|方面|相关|的(?:待办|任务|问题|阻塞|摘要|总结| ?[a-z]))";
const WEEKDAY = /^(?:\w+day(?<!today|yesterday)|周.)$/;
const LISTS: Intent[] = ["decisions", "actions", "blockers", "unresolved"];

const isAboutSubject = (intent: Intent): boolean => ["changes", "outcome", "discussion", "search"].includes(intent);

/** A title counts if the question spells it out, or if it has all the subject's words and the question wants a place. */
function findConversations(all: Conversation[], text: string, terms: string[], intent: Intent): Conversation[] {
  const groups = all.filter(({ type }) => type !== "chat");
  const wantsPlace = PLACE.test(text) || intent === "digest" || intent === "highlights";
  const spelled = groups.filter(({ title, channel_name }) =>
    [title, channel_name].some((name) => {
      const at = name && name.length > 2 ? text.indexOf(fold(name)) : -1;
      return at >= 0 && (wantsPlace || /(?:\bin (?:the )?#?|在 ?)$/.test(text.slice(0, at)));
    }),
  );
  if (spelled.length > 0 || !wantsPlace || terms.length === 0 || isAboutSubject(intent)) return spelled;
  const wanted = terms.filter((term) => !PLACE.test(term)).map((term) => stem(term.toLowerCase()));
  if (wanted.length === 0 || (wanted.length === 1 && !PLACE.test(text))) return [];
  return groups.filter(({ title }) => wanted.every((term) => fold(title).includes(term)));
}

/** "What happened with X?" asks for changes, and "what was said today?" for the highlights. */
function settleIntent(
  intent: Intent,
  hasTerms: boolean,
  isPointed: boolean,
  hasPeriod: boolean,
  hasPeople: boolean,
): Intent {
  if (hasTerms) return intent === "highlights" && isPointed ? "changes" : intent;
  const isVague = intent === "discussion" || (intent === "search" && hasPeriod);
  return isVague && !hasPeople ? "highlights" : intent;
}

export function planQuestion(db: Archive, question: string, clock: Clock): Plan {
  const ids = question.match(POINTER) ?? [];
  const typed = normalizeText(question.replace(POINTER, " "))
    .replace(/[‘’]/g, "'")
    .replace(/[\u2010-\u2013]/g, "-");
  const phrases = [...typed.matchAll(QUOTED)].map(([, double, single]) => (double ?? single ?? "").trim());
  const tickets = ticketsIn(typed);
  const text = fold(typed);
  const unquoted = text.replace(QUOTED, " ");

  const { period, rest: timeless } = findPeriod(unquoted, clock);
  const found = findPeople(timeless, typed, listPeople(db));
  const reading = readIntent(found.rest.trim(), tickets.length > 0);
  const words = [...new Set([...subjectWords(reading.rest), ...phrases.flatMap(subjectWords)])];
  const conversations = findConversations(listConversations(db), text, words, reading.intent);
  const titles = conversations.map(({ title }) => fold(title)).join(" ");
  const terms = words.filter(
    (word) => isTicket(word) || !(titles && (titles.includes(stem(word)) || PLACE.test(word))),
  );
  const isNamed = (term: string): boolean =>
    new RegExp(`${BEFORE_SUBJECT}${RegExp.escape(term)}|${RegExp.escape(term)}${AFTER_SUBJECT}`).test(text) ||
    (/^[a-z]/.test(term) &&
      new RegExp(
        `(?<=.)${RegExp.escape(term.replace(/^./, (first) => first.toUpperCase()))}|${RegExp.escape(term.toUpperCase())}`,
      ).test(typed));
  const isPointed = ids.length + phrases.length + tickets.length > 0 || terms.some(isNamed);
  const intent = settleIntent(
    reading.intent,
    terms.length > 0 || isPointed,
    isPointed,
    period !== null,
    found.people.length > 0,
  );
  // In "is Saturday a working day?" the day is the subject.
  const weekday = intent === "search" || intent === "outcome" ? WEEKDAY.exec(period?.words ?? "") : null;
  if (weekday && terms.length > 0) terms.push(weekday[0]);

  const people = found.people;
  const isAboutMe =
    ME.test(unquoted) && (intent === "actions" || (people.length === 0 && [...LISTS, "search"].includes(intent)));
  if (isAboutMe) people.push({ words: "me", names: ["me"], ids: myIds(db) });
  const isOverview = intent === "highlights" || intent === "digest";
  const isUnbounded =
    !isPointed && conversations.length + people.length === 0 && (terms.length === 0 || intent === "highlights");
  const isRecent = /\b(?:recent|lately)|最近|近期/.test(text);
  return {
    intent,
    language:
      isChinese(typed) && !/^(what|which|who|how|when|where|why|is|are|did|find|show|give|any)\b/.test(text)
        ? "zh"
        : "en",
    kinds: reading.kinds,
    status: reading.status,
    period: period ?? (isOverview && isUnbounded ? lastDays(isRecent ? 7 : 1, clock) : null),
    people,
    conversations: conversations.map(({ id, title }) => ({ id, title })),
    terms,
    strict: isPointed || intent === "decisions" || (isAboutSubject(intent) && !(intent === "search" && period)),
    exact: [...new Set([...tickets, ...phrases])].filter(Boolean),
    ids,
  };
}
