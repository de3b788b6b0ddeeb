import { z } from "zod";
import { TeamsError } from "../../errors.ts";
import { toIso, toIsoOrNull } from "../../model.ts";
import { transaction } from "../../store/database.ts";
import { listForgetRules, removeForgetRule } from "../../store/forget-rules.ts";
import { defineOperation } from "../operation.ts";

export const forgotten = defineOperation({
  effect: "settings",
  input: z.object({ lift: z.string().optional().describe("A rule's id: later ingests may read what it held back") }),
  examples: ["teams forgotten", "teams forgotten --lift r_3fk29xw0c7ab"],
  run({ lift }, { archive }) {
    if (lift !== undefined) {
      if (!listForgetRules(archive).some(({ id }) => id === lift))
        throw new TeamsError("not_found", `There is no rule "${lift}".`, "`teams forgotten` lists them.");
      transaction(archive, () => removeForgetRule(archive, lift));
    }
    const rules = listForgetRules(archive).map(({ id, conversation, people, before, created_at }) => ({
      id,
      conversation_id: conversation,
      person_id: people?.[0] ?? null,
      before: toIsoOrNull(before),
      created_at: toIso(created_at),
    }));
    return { rules, lifted: lift ?? null };
  },
  render({ rules, lifted }, view) {
    const rows = rules.map(({ id, conversation_id, person_id, before, created_at }) => {
      const parts = [
        person_id && "from one person",
        conversation_id && "in one conversation",
        before && `before ${view.time(before)}`,
      ];
      return [
        view.paint("cyan", id),
        `made ${view.time(created_at)}`,
        ["everything", ...parts].filter(Boolean).join(" "),
      ];
    });
    return [
      ...(lifted ? [`Lifted ${lifted}. The next \`teams ingest\` reads what Teams still holds of it.`] : []),
      ...(rows.length > 0 ? view.table(rows) : ["Nothing is being held back by `teams forget`."]),
    ].join("\n");
  },
});
