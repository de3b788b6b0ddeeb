import { z } from "zod";

const SMALLEST = 100;

export function budgetField(tokensPerMessage: number): z.ZodOptional<z.ZodInt> {
  return z
    .int()
    .min(SMALLEST, `expected ${SMALLEST} or more`)
    .optional()
    .describe(`The most tokens of chat to return; the default is ${tokensPerMessage} times the limit`);
}
