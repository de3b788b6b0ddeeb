import { localDate } from "../../../time.ts";

const WEEKDAYS = ["mon", "tue", "wed", "thu", "fri", "sat", "sun"];
const WEEKDAY =
  /\b(next )?(mon|tue|wed|thu|fri|sat|sun)(?:day|sday|nesday|rsday|urday)\b|(下)?个?(?:周|星期)([一二三四五六日])/;
const DAYS_AHEAD: [RegExp, number][] = [
  [/day after tomorrow|后天/, 2],
  [/\btomorrow\b|明天|明早|明晚/, 1],
  [/\b(today|tonight|eod|this afternoon)\b|今天|今晚/, 0],
];

/** The deadline that a text names, counted from the day it was sent. */
export function dueDate(text: string, sentAt: number, zone: string): string | null {
  const words = text.toLowerCase();
  const written = /\b\d{4}-\d\d-\d\d\b/.exec(words)?.[0];
  if (written) return written;
  const today = localDate(sentAt, zone);
  const [, next, english, nextInChinese, chinese] = WEEKDAY.exec(words) ?? [];
  if (english || chinese) {
    const weekday = 1 + (english ? WEEKDAYS.indexOf(english) : "一二三四五六日".indexOf(chinese ?? ""));
    const ahead = weekday - today.dayOfWeek;
    return today.add({ days: next || nextInChinese ? ahead + 7 : (ahead + 7) % 7 }).toString();
  }
  const days = DAYS_AHEAD.find(([pattern]) => pattern.test(words))?.[1];
  return days === undefined ? null : today.add({ days }).toString();
}
