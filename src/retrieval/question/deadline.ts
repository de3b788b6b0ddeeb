// The day by which a question about actions wants them due. Its times look ahead, unlike a period's.
import { type Clock, localDate } from "../../time.ts";

const WEEKDAYS = [
  "monday|一",
  "tuesday|二",
  "wednesday|三",
  "thursday|四",
  "friday|五",
  "saturday|六",
  "sunday|[日天]",
];
const NEXT_WEEK = /\bnext (?:week|\w+day)\b|下个?(?:周|星期|礼拜)/;
const BY_WEEKDAY =
  /(?<=\b(?:due|by|before|for|next) (?:on |this )?)(?:mon|tues|wednes|thurs|fri|satur|sun)day|(?:(?<=下个?)(?:周|星期|礼拜)[一二三四五六日天]|(?:周|星期|礼拜)[一二三四五六日天](?=[之以]?前|到期|截止|要))/;
const DAYS_AHEAD: [RegExp, number][] = [
  [/\boverdue\b|逾期|过期/, -1],
  [/\btomorrow\b|明天/, 1],
  [/后天/, 2],
  [/\b(?:today|tonight)\b|今[天日晚]/, 0],
];
/** These ask when an action was given, not when it is due. */
const GIVEN = /\b(?:assigned|asked|promised?|did|was|were|new)\b|分配|派|答应|新/;

/** Takes folded text. `words` names a coming day, and so must not be read as a past one. */
export function findDeadline(text: string, clock: Clock): { date: string; words: string } | null {
  if (GIVEN.test(text) && !/\b(?:over)?due\b|到期|截止/.test(text)) return null;
  const today = localDate(clock.now, clock.zone);
  const inDays = (days: number, words = ""): { date: string; words: string } => ({
    date: today.add({ days }).toString(),
    words,
  });
  const week = NEXT_WEEK.test(text) ? 7 : 0;
  const [words] = BY_WEEKDAY.exec(text) ?? [];
  if (words) {
    const days = WEEKDAYS.findIndex((names) => new RegExp(`(?:${names})$`).test(words)) + 1 - today.dayOfWeek;
    return inDays(week > 0 ? days + week : (days + 7) % 7, words);
  }
  if (week > 0 || /\bthis week\b|[本这]个?(?:周|星期|礼拜)/.test(text)) return inDays(7 - today.dayOfWeek + week);
  const [, days] = DAYS_AHEAD.find(([pattern]) => pattern.test(text)) ?? [];
  return days === undefined ? null : inDays(days);
}
