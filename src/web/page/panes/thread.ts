import { highlighter } from "../../../retrieval/highlight.ts";
import { call } from "../api.ts";
import { type Child, h } from "../dom.ts";
import { transcript } from "../messages.ts";
import { facts, linkButton, note, toolbar } from "../parts.ts";
import { hrefWith, type Params } from "../route.ts";
import { t } from "../words.ts";

const LIMITS = { usual: 100, long: 1000 };
/** The reader shows texts whole. */
const TOKENS = 200_000;

export async function threadPane(id: string, { q = "", mode, thread }: Params, view: string): Promise<Child> {
  const limit = mode === "long" ? LIMITS.long : LIMITS.usual;
  const { focus, title, conversation, messages, gaps, omitted } = await call("thread", { id, limit, budget: TOKENS });
  const highlight = highlighter(view === "search" ? q.split(/\s+/).filter(Boolean) : []);
  const ranges = highlight(messages.find((message) => message.id === focus)?.text ?? "");
  const back = hrefWith({ thread: undefined, mode: mode === "long" ? undefined : mode });
  return [
    h(
      "header",
      { class: "pane-head" },
      h(
        "p",
        { class: "kicker" },
        facts(thread && h("a", { class: "link", href: back }, `← ${t.back}`), t.message.thread),
      ),
      h("h2", {}, conversation),
      h("p", { class: "note one-line" }, title),
    ),
    h(
      "div",
      { class: "pane-body", tabindex: 0 },
      transcript(messages, new Map([[focus, { ranges, labels: [], reactions: [] }]]), gaps),
      omitted > 0 &&
        toolbar(
          note(t.message.leftOut(omitted)),
          mode !== "long" && linkButton(t.showMore, hrefWith({ mode: "long" })),
        ),
    ),
  ];
}
