// The decision log, and the log of answers and cleared blockers.
import type { Item } from "../../digest/ledger/item.ts";
import type { Page, Site } from "./site.ts";
import { bullets, paragraphs, section, Writer } from "./writer.ts";

/** Past this many items, a log shows only its newest and gets a complete page for each month. */
const MAX_ON_ONE_PAGE = 150;

type Groups = [heading: string, test: (item: Item) => boolean][];

function logPage(site: Site, key: string, title: string, items: Item[], groups: Groups, months: string[] = []): Page {
  return {
    key,
    signature: site.signature(items) + months,
    render() {
      const writer = new Writer(site, key);
      const { words, atlas } = site;
      const lists = groups.map(([heading, test]) =>
        section(`### ${heading}`, bullets(writer.states(items.filter(test)))),
      );
      const state = paragraphs(
        section(`## ${words.byMonth}`, months.map((month) => writer.link(month)).join(" · ")),
        `## ${words.state}`,
        paragraphs(...lists) || words.empty,
      );
      const updated = items[0] && atlas.calendar.day(items[0].updated_at);
      const timeline = key.startsWith("decisions")
        ? writer.timeline(writer.moments(items.toReversed()), Number.POSITIVE_INFINITY)
        : undefined;
      return writer.page(title, { updated }, state, timeline);
    },
  };
}

function log(site: Site, key: string, title: string, items: Item[], groups: Groups): Page[] {
  site.place(key, title);
  const monthOf = ({ created_at }: Item): string => site.atlas.calendar.day(created_at).slice(0, 7);
  const months = [...Map.groupBy(items.length > MAX_ON_ONE_PAGE ? items : [], monthOf)].sort(([a], [b]) =>
    a < b ? 1 : -1,
  );
  const monthPages = months.map(([month, ofMonth]) => {
    site.place(`${key}:${month}`, month);
    return logPage(site, `${key}:${month}`, `${title} ${month}`, ofMonth, groups);
  });
  const keys = monthPages.map((page) => page.key);
  return [logPage(site, key, title, items.slice(0, MAX_ON_ONE_PAGE), groups, keys), ...monthPages];
}

export function logPages(site: Site): Page[] {
  const { words } = site;
  const items = [...site.atlas.items.values()];
  const decisions = items.filter(({ kind }) => kind === "decision");
  const answers = items.filter(({ status }) => status === "answered" || status === "resolved");
  return [
    ...log(site, "decisions", words.decisionLog, decisions, [
      [words.decisions, ({ status }) => status === "confirmed"],
      [words.proposals, ({ status }) => status === "tentative" || status === "unclear"],
      [words.reversed, ({ status }) => status === "reversed"],
    ]),
    ...log(site, "answers", words.answers, answers, [
      [words.answers, ({ kind }) => kind === "question"],
      [words.cleared, ({ kind }) => kind === "blocker"],
    ]),
  ];
}
