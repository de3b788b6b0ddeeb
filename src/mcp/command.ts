import { z } from "zod";
import { defineOperation } from "../operations/operation.ts";
import { serveJsonRpc } from "./json-rpc.ts";
import { createMethods } from "./server.ts";

export const mcp = defineOperation({
  effect: "serve",
  input: z.object({}),
  examples: ["teams mcp"],
  run: (_input, context) => serveJsonRpc(context.stdio, createMethods(context)),
  render: () => "",
});
