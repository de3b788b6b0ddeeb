import { z } from "zod";
import { setting } from "./setting.ts";

export const ENGINE_NAMES = ["builtin"] as const;

export const DIGEST_SETTINGS = {
  "digest.engine": setting(z.enum(ENGINE_NAMES), "builtin", "What reads messages for the ledger"),
};
