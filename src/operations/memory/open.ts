// What every memory command starts from.
import { TeamsError } from "../../errors.ts";
import type { Memory } from "../../knowledge/memory/memory.ts";
import { repositoryName, repositoryRoot } from "../../knowledge/memory/project.ts";
import { oneToOneChats } from "../../store/conversations.ts";
import type { StoredEntry } from "../../store/memory.ts";
import { barredConversations } from "../barred.ts";
import type { Context } from "../context.ts";

/** Memory needs no chat, so this creates the archive if there is none. */
export function openMemory(context: Context): Memory {
  const { settings } = context;
  return {
    db: context.createArchive(),
    now: context.clock.now,
    barred: new Set(barredConversations(context)),
    oneToOne: new Set(oneToOneChats(context.archive)),
    reader: context.audience === "user" ? "user" : "outsider",
    rules: {
      graceDays: settings.get("memory.grace_days"),
      decayPerDay: settings.get("memory.decay_per_day"),
      usePoints: settings.get("memory.use_points"),
    },
  };
}

export function currentProject({ settings, host }: Context): string | null {
  const root = repositoryRoot(host.cwd);
  return settings.get("memory.project") || (root && repositoryName(root));
}

/** Reviewing is the user's part: a chat message can try to make an agent publish. */
export function requireUser({ audience }: Context, action: string): void {
  if (audience === "user") return;
  throw new TeamsError("refused", `Only the user may ${action}.`, "Save a draft, and ask the user to review it.");
}

/** An agent may change only the drafts that agents saved. */
export function requireChangeable(context: Context, { status, origin }: StoredEntry): void {
  if (status !== "draft" || origin !== "agent") requireUser(context, "change an entry that is not an agent's draft");
}
