// Times in the archive's zone, which `--tz` can set apart from the browser's.
import { locale, session } from "./preferences.ts";

const formatter = (options: Intl.DateTimeFormatOptions, timeZone = session.zone): Intl.DateTimeFormat =>
  new Intl.DateTimeFormat(locale, { ...options, timeZone });

const DAY = { weekday: "short", day: "numeric", month: "short" } as const;
const CLOCK = formatter({ hour: "2-digit", minute: "2-digit", hourCycle: "h23" });
const CALENDAR = new Intl.DateTimeFormat("sv", { timeZone: session.zone });
const [THIS_YEAR, OTHER_YEAR] = [formatter(DAY, "UTC"), formatter({ ...DAY, year: "numeric" }, "UTC")];

/** As YYYY-MM-DD. */
export const dateOf = (time: string | number): string => CALENDAR.format(new Date(time));

export const today = (): string => dateOf(session.now ?? Date.now());

export const dayName = (date: string): string =>
  (date.startsWith(today().slice(0, 4)) ? THIS_YEAR : OTHER_YEAR).format(new Date(date));

export const clockTime = (time: string): string => CLOCK.format(new Date(time));

export const dayAndTime = (time: string): string => `${dayName(dateOf(time))} ${clockTime(time)}`;
