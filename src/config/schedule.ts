import { z } from "zod";
import { ENGINE_NAMES } from "./digest.ts";
import { setting } from "./setting.ts";

export const SCHEDULE_SETTINGS = {
  "schedule.engine": setting(
    () => z.enum(ENGINE_NAMES),
    "builtin",
    "What reads messages in a scheduled run, whatever digest.engine says",
  ),
};
