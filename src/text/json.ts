import type { z } from "zod";

/** Null if the text is no JSON, or does not fit the schema. */
export function parseJsonAs<T>(schema: z.ZodType<T>, text: string): T | null {
  try {
    return schema.safeParse(JSON.parse(text)).data ?? null;
  } catch {
    return null;
  }
}
