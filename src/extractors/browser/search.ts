// Teams' own search. Its results are shown and never stored: they are excerpts, not records.
import { TeamsError } from "../../errors.ts";
import { MissingHook } from "./hooks.ts";
import type { Finder, Page } from "./page.ts";

export interface SearchHit {
  /** Teams' id of the message, if the card has one. */
  external_id: string | null;
  /** Sender, conversation and time, in Teams' own words. */
  heading: string;
  text: string;
}

/** The box also takes commands, such as `/call` and `@name text`, which act on other people. */
export function requirePlainQuery(query: string): void {
  if (/^[\s\p{C}]*[/@]/u.test(query.normalize("NFKC")))
    throw new TeamsError("usage", "Teams takes a search that starts with / or @ as a command.", "Leave that sign out.");
}

/** The events go to the box itself. A real Enter would go to whatever has the focus, which may be the compose box. */
function submit(find: Finder, query: string): boolean {
  const { document, KeyboardEvent } = find.window;
  const box = find.one("searchBox");
  box.focus();
  if (document.activeElement !== box) return false;
  box.select();
  document.execCommand("insertText", false, query);
  for (const type of ["keydown", "keypress", "keyup"])
    box.dispatchEvent(new KeyboardEvent(type, { key: "Enter", code: "Enter", keyCode: 13, bubbles: true }));
  return true;
}

function readCards(find: Finder): SearchHit[] {
  return find.all("searchCard").map((card) => {
    const content = find.one("searchContent", card);
    return {
      external_id: /(?<!\d)\d{13}$/.exec(find.value("searchContent", content))?.[0] ?? null,
      heading: find.text(find.one("searchHeader", card)).replace(/\s+/g, " "),
      text: find.text(content),
    };
  });
}

/** The first page of message results, in Teams' order. */
export async function searchTeams(page: Page, query: string): Promise<SearchHit[]> {
  if (!(await page.until(() => page.run(submit, query)))) throw new MissingHook("searchBox");
  await page.expect("messagesTab");
  await page.run((find) => find.one("messagesTab").click());
  const cards = (): Promise<number> => page.run((find) => find.all("searchCard").length);
  await page.until(cards, 3 * page.timing.quietMs);
  await page.settle(cards);
  return page.run(readCards);
}
