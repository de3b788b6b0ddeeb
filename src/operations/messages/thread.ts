import { z } from "zod";
import { readThread } from "../../retrieval/thread.ts";
import { readCoverage } from "../../store/statistics.ts";
import { counted } from "../../text/numbers.ts";
import { limitField } from "../filters.ts";
import { defineOperation } from "../operation.ts";
import { transcript } from "../render/messages.ts";
import { messagesBehind } from "./cited.ts";

export const thread = defineOperation({
  effect: "read",
  input: z.object({ id: z.string().describe("A message id, an item id or a Teams link"), limit: limitField(100) }),
  positionals: ["id"],
  examples: ["teams thread m_3fk29xw0c7ab"],
  run({ id, limit }, { archive }) {
    const [focus] = messagesBehind(archive, id);
    return { focus: focus.id, ...readThread(archive, focus, limit), coverage: readCoverage(archive) };
  },
  render({ focus, title, conversation, messages, nearby, omitted, coverage }, view) {
    const lines = transcript(messages, view, ({ id }) => (id === focus ? ">" : nearby.includes(id) ? "~" : " "));
    const notes = [
      "> is the message asked for.",
      nearby.length > 0 ? "~ is only nearby, not a reply." : "",
      omitted > 0 ? `${counted(omitted, "message")} left out of the middle; --limit shows more.` : "",
    ];
    const heading = view.paint("bold", view.clip(`${conversation}: ${title}`, view.width));
    return [heading, ...lines, "", notes.filter(Boolean).join(" "), view.coverage(coverage)].join("\n");
  },
});
