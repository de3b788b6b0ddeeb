// Times in the archive's zone, which `--tz` can set apart from the browser's.
import { memoize } from "../../memoize.ts";
import { locale, session } from "./preferences.ts";

type Format = (time: string | number) => string;

/** Made on first use: the browser is slow to make one, and the first request should not wait for that. */
function formatter(options: Intl.DateTimeFormatOptions, timeZone = session.zone, language: string = locale): Format {
  let made: Intl.DateTimeFormat | undefined;
  return (time) => {
    made ??= new Intl.DateTimeFormat(language, { ...options, timeZone });
    return made.format(new Date(time));
  };
}

const DAY = { weekday: "short", day: "numeric", month: "short" } as const;
const inThisYear = memoize(formatter(DAY, "UTC"));
const inOtherYear = memoize(formatter({ ...DAY, year: "numeric" }, "UTC"));

/** As YYYY-MM-DD. */
export const dateOf: Format = formatter({}, session.zone, "sv");

export const today = (): string => dateOf(session.now ?? Date.now());

export const dayName = (date: string): string =>
  (date.startsWith(today().slice(0, 4)) ? inThisYear : inOtherYear)(date);

export const clockTime: Format = formatter({ hour: "2-digit", minute: "2-digit", hourCycle: "h23" });

export const dayAndTime = (time: string): string => `${dayName(dateOf(time))} ${clockTime(time)}`;
