// Chat text inside Markdown. No renderer may find a tag, a link, an image, a heading or a table cell in it.

/** `$` opens maths, `%%` a comment and `==` a highlight in Obsidian. An underscore inside a word is inert. */
const INLINE_SYNTAX = /[\\`*[\]<>|~$]|&(?=#?\w+;)|(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])|([%=])(?=\1)|(?<!\S)#/gu;
const BLOCK_SYNTAX = /^(\d{1,9}(?=[.)](?: |$))|(?=[-+=]))/;
const UNPRINTABLE = /[\p{Cc}\u202a-\u202e\u2066-\u2069]/gu;

/** One line that reads as the text itself anywhere: in a paragraph, a heading, a list item or a table cell. */
export function escapeMarkdown(text: string): string {
  const line = text.replace(/\s+/g, " ").replace(UNPRINTABLE, "").trim();
  return line.replace(INLINE_SYNTAX, "\\$&").replace(BLOCK_SYNTAX, "$1\\");
}

/** A block quote that keeps the text's line breaks. */
export function markdownQuote(text: string): string {
  const lines = text.split(/\r\n?|\n/).map(escapeMarkdown);
  return `> ${lines.filter(Boolean).join("  \n> ")}`;
}

/** A web address as it may stand in a link. Null for anything else. */
export function linkTarget(url: string | null): string | null {
  if (!url || !/^https?:\/\//i.test(url)) return null;
  return url
    .replace(/[\s\p{Cc}<>\\|`"]/gu, encodeURIComponent)
    .replaceAll("(", "%28")
    .replaceAll(")", "%29");
}

/** A link if `url` is a web address, and otherwise only the label. */
export function markdownLink(label: string, url: string | null): string {
  const target = linkTarget(url);
  return target ? `[${escapeMarkdown(label)}](${target})` : escapeMarkdown(label);
}
