import { z } from "zod";
import { setting } from "./setting.ts";

export const LANGUAGES = ["en", "zh"] as const;

export const LEDGER_SETTINGS = {
  "digest.lang": setting(() => z.enum(LANGUAGES), "en", "The language of headings and summaries: en or zh"),
};
