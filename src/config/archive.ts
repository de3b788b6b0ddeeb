import { z } from "zod";
import { setting } from "./setting.ts";

const list = z.array(z.string().trim().min(1));

export const ARCHIVE_SETTINGS = {
  "ingest.exclude": setting(
    () => list,
    [],
    "Conversations, by id or part of a title, that are never read into the archive",
  ),
  "ingest.browser_profiles": setting(
    () => list,
    [],
    "Edge or Chrome profiles to read too, as `teams doctor` names them",
  ),
  "ingest.erase_deleted": setting(
    () => z.boolean(),
    false,
    "Erase the earlier text of a message that its author deleted",
  ),
  "backend.node": setting(() => z.string(), "", "The Node that runs zaungast; empty means the one on the PATH"),
  "backend.zaungast": setting(
    () => z.string(),
    "",
    "The folder where zaungast is installed; empty means npm's global one",
  ),
  "backend.python": setting(
    () => z.string(),
    "",
    "The Python that has msteams-local-mcp; empty means the one on the PATH",
  ),
};
