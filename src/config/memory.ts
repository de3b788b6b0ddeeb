import { z } from "zod";
import { setting } from "./setting.ts";

export const MEMORY_SETTINGS = {
  "memory.project": setting(
    () => z.string().max(100),
    "",
    "The current project; empty means the Git repository's name",
  ),
  "memory.author": setting(
    () => z.string().max(100),
    "",
    "Your name on shared entries; empty means your name in Teams",
  ),
  "memory.shared_folder": setting(() => z.string(), "", "The team's Git or OneDrive folder for `memory sync`"),
  "memory.notes_folder": setting(() => z.string(), "", "Markdown notes that the scheduled run turns into drafts"),
  "memory.synonyms": setting(
    () => z.array(z.string().regex(/[^\s=]\s*=\s*[^\s=]/, "expected words joined by =, such as pg = postgres")),
    [],
    "Your own words that mean the same in recall, each as pg = postgres",
  ),
  "memory.grace_days": setting(() => z.int().min(0), 10, "Days without use before an entry's quality starts to fall"),
  "memory.decay_per_day": setting(() => z.number().min(0).max(100), 1, "Quality lost each day after that"),
  "memory.use_points": setting(
    () => z.number().min(0).max(100),
    2,
    "Quality gained by a use, and by each star above three",
  ),
};
