// The parts of memory that a model does better. Each has a built-in way, which is used when the model fails.
import { z } from "zod";
import type { ModelRequest } from "../../digest/engines/model/client.ts";
import { TeamsError } from "../../errors.ts";
import { LIMITS } from "../../knowledge/memory/content.ts";
import { type Content, ENTRY_TYPES } from "../../store/memory.ts";
import type { Context } from "../context.ts";
import { modelFor } from "../models/client.ts";

const Distilled = z.object({
  title: z.string().min(1).max(LIMITS.title),
  problem: z.string().max(LIMITS.text),
  solution: z.string().min(1).max(LIMITS.text),
  tags: z.array(z.string().max(LIMITS.label)).max(LIMITS.list),
  type: z.enum(ENTRY_TYPES),
});

const DISTIL = `Turn the text into one entry for a team's memory, in the language of the text.
title: one line that names the problem. problem: what went wrong or was asked. solution: what worked, and why.
Keep commands, settings, versions and error messages exactly. Add nothing that the text does not say. Give up to five tags.`;

/** Null without a model, or with a warning if it fails. */
export async function askModel<T>(context: Context, request: ModelRequest<T>): Promise<T | null> {
  try {
    return (await modelFor(context)?.ask(request)) ?? null;
  } catch (error) {
    if (!(error instanceof TeamsError)) throw error;
    context.warn(`${error.message} The built-in rules were used instead.`);
    return null;
  }
}

export function distil(context: Context, text: unknown, messageIds: string[]): Promise<Partial<Content> | null> {
  return askModel(context, {
    purpose: "memory draft",
    system: DISTIL,
    payload: { text },
    messageIds,
    schema: Distilled,
  });
}
