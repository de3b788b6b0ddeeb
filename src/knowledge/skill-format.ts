// The Agent Skills format: a folder named after the skill, with a SKILL.md of front matter and Markdown.
import { shortHash } from "../ids.ts";
import { fold, shorten } from "../text/normalize.ts";
import { readFrontMatter, writeFrontMatter } from "./front-matter.ts";

export const SKILL_FILE = "SKILL.md";

const MAX_NAME = 64;
const MAX_DESCRIPTION = 1024;
const NAME = /^[a-z0-9]+(?:-[a-z0-9]+)*$/;

export interface Skill {
  /** From `skillName`. It is also the folder's name. */
  name: string;
  /** What it holds and when to use it. An agent sees only this until it activates the skill. */
  description: string;
  metadata?: Record<string, string>;
  body: string;
}

/** A name may hold only ASCII, so a title that loses letters to it, such as a Chinese one, gets its hash added. */
export function skillName(prefix: string, title: string): string {
  const folded = fold(title).replaceAll("ß", "ss");
  const slug = [prefix, ...(folded.match(/[a-z0-9]+/g) ?? [])].join("-");
  const isWhole = slug !== prefix && slug.length <= MAX_NAME && !/[^\P{L}a-z]/u.test(folded);
  return isWhole ? slug : `${slug.slice(0, MAX_NAME - 7).replace(/-$/, "")}-${shortHash(folded).slice(0, 6)}`;
}

export function skillFrontMatter({ name, description, metadata }: Omit<Skill, "body">): string {
  // Gemini CLI puts the description between XML tags in its system prompt.
  const line = shorten(description.replace(/[<>\p{Cc}]/gu, " "), MAX_DESCRIPTION);
  return writeFrontMatter({ name, description: line, metadata });
}

export const writeSkill = (skill: Skill): string => `${skillFrontMatter(skill)}\n${skill.body.trim()}\n`;

/** Why a SKILL.md in a folder of this name is no valid skill. Empty if it is one. */
export function skillProblems(text: string, folder: string): string[] {
  const { name, description, metadata = {} } = readFrontMatter(text).fields ?? {};
  const isName = typeof name === "string" && NAME.test(name) && name.length <= MAX_NAME;
  const isDescription = typeof description === "string" && description !== "" && description.length <= MAX_DESCRIPTION;
  return [
    !isName && `name must be 1 to ${MAX_NAME} lower-case letters, digits and single hyphens`,
    isName && name !== folder && "name must be the folder's name",
    !isDescription && `description must have 1 to ${MAX_DESCRIPTION} characters`,
    Object.values(metadata ?? {}).some((value) => typeof value !== "string") && "metadata may hold only strings",
  ].filter((problem) => problem !== false);
}
