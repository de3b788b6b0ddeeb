import { z } from "zod";
import type { Context } from "../context.ts";
import { defineOperation } from "../operation.ts";
import { unattendedCommand } from "../unattended.ts";
import guide from "./guide.md" with { type: "text" };

/** The exe need not be on the PATH, so the guide says how to start it. */
export function skillText(context: Context): string {
  const isWindows = context.host.platform === "win32";
  const quoted = unattendedCommand([], context).map((word) =>
    /^[\w:./=+-]+$/.test(word) ? word : `'${word.replaceAll("'", isWindows ? "''" : "'\\''")}'`,
  );
  return guide.replace("{{command}}", () => `${isWindows ? "& " : ""}${quoted.join(" ")}`);
}

export const skill = defineOperation({
  effect: "inspect",
  input: z.object({}),
  examples: ["teams skill", "teams skill --out SKILL.md"],
  run: (_input, context) => ({ skill: skillText(context) }),
  render: (result) => result.skill.trimEnd(),
});
