import type { Generated } from "../blocks.ts";
import type { Topic, TopicType } from "./atlas.ts";
import { type Page, renderedPage, type Site } from "./site.ts";
import { byTitle } from "./topic-page.ts";
import { bullets, paragraphs, section, Writer } from "./writer.ts";

/** Every ticket is on its project's page. */
const RECENT_TICKETS = 50;
const RECENT_DECISIONS = 5;

function render(site: Site, includePrivate: boolean): Generated {
  const writer = new Writer(site, "index");
  const { words, atlas } = site;
  const byType = Map.groupBy(atlas.topics.values(), ({ type }) => type);
  const all = (type: TopicType): Topic[] => byType.get(type) ?? [];
  const links = (topics: Topic[]): string[] => topics.toSorted(byTitle).map(({ key }) => writer.link(key));
  const days = all("day").toSorted(byTitle);
  const [first, last] = [days[0]?.title, days.at(-1)?.title];
  const months = [...Map.groupBy(days, ({ title }) => title.slice(0, 7))].reverse();
  const tickets = all("ticket").toSorted((a, b) => b.updated - a.updated || byTitle(a, b));
  const latest = [...atlas.items.values()].filter(({ status }) => status === "confirmed").slice(0, RECENT_DECISIONS);
  const state = paragraphs(
    first && last ? words.about(first, last, atlas.calendar.zone) : words.empty,
    `${includePrivate ? words.withPrivate : words.withoutPrivate} ${words.editing}`,
    bullets(["decisions", "solved", "answers", "memory"].map((key) => writer.link(key)).filter(Boolean)),
    section(`## ${words.latestDecisions}`, bullets(writer.states(latest))),
    section(`## ${words.types.project}`, bullets(links(all("project")))),
    section(
      `## ${words.types.ticket}`,
      paragraphs(
        links(tickets.slice(0, RECENT_TICKETS)).join(" · "),
        tickets.length > RECENT_TICKETS && words.olderTickets,
      ),
    ),
    section(`## ${words.types.tool}`, links(all("tool")).join(" · ")),
    section(`## ${words.types.conversation}`, bullets(links(all("conversation")))),
    section(`## ${words.types.person}`, links(all("person")).join(" · ")),
    section(
      `## ${words.types.day}`,
      bullets(
        months.map(
          ([month, topics]) =>
            `${month}: ${topics.map(({ key, title }) => `[${title.slice(8)}](${site.paths.get(key)})`).join(" ")}`,
        ),
      ),
    ),
  );
  return writer.page(words.home, { updated: last }, state);
}

export function indexPage(site: Site, includePrivate: boolean): Page {
  return renderedPage("index", render(site, includePrivate));
}
