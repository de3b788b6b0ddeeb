// An entry's own text inside a Markdown page. Code blocks and emphasis stay; a tag, an image or a heading cannot get in.
import { linesOf } from "./text.ts";

const LITERAL = "verbatim";
const ACTIVE = /[<]|!\[|\]\((?!https?:\/\/)|\]:|\[\[|%%|```|~~~|`\$?=|^[\s>*+\d.)-]*#+(?:\s|$)|^[\s>]*(?:=+|-+)\s*$/;
/** Obsidian runs the blocks of some languages. */
const PLAIN_FENCE = /^```(?!dataview|query|run-|verbatim)[\w+#]{0,12}$/i;

function isInert(text: string): boolean {
  const lines = linesOf(`${text}\n`);
  const isClosed = lines.at(-1)?.inCode === false;
  return (
    isClosed &&
    lines.every(({ text: line, inCode }) =>
      inCode ? !/```|~~~/.test(line) || PLAIN_FENCE.test(line) : !ACTIVE.test(line),
    ) &&
    (!lines[0]?.inCode || PLAIN_FENCE.test(lines[0].text))
  );
}

/** The text as it is if that is safe, and otherwise all of it in one fence. */
export function markdownBlock(text: string): string {
  if (isInert(text)) return text;
  const longest = (text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 2);
  const fence = "`".repeat(longest + 1);
  return `${fence}${LITERAL}\n${text}\n${fence}`;
}

/** Undoes `markdownBlock`, also when someone has written above or below the fence. */
export function textOfBlock(block: string): string {
  return block.replace(new RegExp(`^(\`{3,})${LITERAL} *\\n([^]*?)\\n\\1 *$`, "m"), (_, __, text: string) => text);
}

export const unescapeMarkdown = (line: string): string => line.replace(/\\([!-/:-@[-`{-~])/g, "$1");
