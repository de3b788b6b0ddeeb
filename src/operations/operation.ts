import type { z } from "zod";
import type { Context } from "./context.ts";
import type { View } from "./render/view.ts";

/**
 * What running it does, which decides who may run it.
 * `read`: answers from the archive, refreshed first. `inspect`: only looks, and needs no archive.
 * `write`: adds to the data folder. `export`: writes outside it. `serve`: runs until it is stopped.
 */
export type Effect = "read" | "inspect" | "write" | "export" | "settings" | "delete" | "send" | "serve";

/** One command, written once for every front end. It returns data; rendering comes last. */
export interface Operation<Schema extends z.ZodObject = z.ZodObject, Result = unknown> {
  effect: Effect;
  /** Flat, with a description on each field. A field `dry_run` is the flag `--dry-run`. */
  input: Schema;
  /** The fields that are given without a flag, in order. One that ends in `...` takes all the remaining words. */
  positionals?: string[];
  examples: string[];
  run(input: z.output<Schema>, context: Context): Result | Promise<Result>;
  render(result: Result, view: View, input: z.output<Schema>): string;
  /** For a result that is printed and yet is no success. */
  exitCode?(result: Result): number;
}

/** An operation's line in the catalog. Its code is loaded only when it is wanted, which keeps start-up short. */
export interface CatalogEntry {
  /** As typed, such as `search` or `config set`. */
  name: string;
  summary: string;
  load(): Promise<Operation>;
}

export function defineOperation<Schema extends z.ZodObject, Result>(
  operation: Operation<Schema, Result>,
): Operation<Schema, Result> {
  return operation;
}
