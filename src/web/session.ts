import type { Language } from "../model.ts";

/** What the page is told when it opens. */
export interface Session {
  lang: Language;
  zone: string;
  /** The clock's time, if `--now` has pinned it. */
  now: number | null;
  engine: string;
  demo: boolean;
}
