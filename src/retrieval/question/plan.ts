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

/** Without a subject, "what changed?" and "what was discussed?" ask for the highlights. */
function settleIntent({ intent }: Reading, hasSubject: boolean, hasPeople: boolean): Intent {
  if (hasSubject) return intent === "highlights" ? "changes" : intent;
  return intent === "discussion" && !hasPeople ? "highlights" : intent;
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
  const reading = readIntent(timeless, tickets.length > 0);
  const found = findPeople(reading.rest, typed, listPeople(db));
  const words = [...new Set([...subjectWords(found.rest), ...phrases.flatMap(subjectWords)])];
  const conversations = findConversations(listConversations(db), text, words, reading.intent);
  const titles = conversations.map(({ title }) => fold(title)).join(" ");
  const terms = words.filter(
    (word) => isTicket(word) || !(titles && (titles.includes(stem(word)) || PLACE.test(word))),
  );
  const intent = settleIntent(reading, terms.length + ids.length + phrases.length > 0, found.people.length > 0);

  const people = found.people;
  const isAboutMe = ME.test(unquoted) && (LISTS.includes(intent) || intent === "search") && people.length === 0;
  if (isAboutMe) people.push({ words: "me", names: ["me"], ids: myIds(db) });
  const isOverview = intent === "highlights" || intent === "digest";
  const isUnbounded = terms.length + conversations.length + people.length + ids.length === 0;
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
    exact: [...new Set([...tickets, ...phrases])].filter(Boolean),
    ids,
  };
}
