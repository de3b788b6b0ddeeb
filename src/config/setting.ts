import type { z } from "zod";

export interface Setting<T = unknown> {
  /** Made only when a value is checked, which spares every command a few milliseconds. */
  schema(): z.ZodType<T>;
  fallback: T;
  description: string;
  /** An environment variable that outranks the file. */
  env?: string;
}

export function setting<T>(
  schema: () => z.ZodType<T>,
  fallback: NoInfer<T>,
  description: string,
  env?: string,
): Setting<T> {
  return { schema, fallback, description, env };
}
