// Teams names a reaction by a word, or as `<code point>_<name>`, with an optional skin tone after it.

/** `yes` is a thumbs-up, not a check mark. */
const NAMED = new Map(
  Object.entries({ like: "👍", yes: "👍", heart: "❤️", laugh: "😆", surprised: "😮", sad: "🙁", angry: "😠", no: "👎" }),
);

export function reactionSymbol(type: string): string {
  const name = type.replace(/-tone\d$|;.*$/, "");
  const code = Number.parseInt(/^([0-9a-f]{4,5})_/.exec(name)?.[1] ?? "", 16);
  return NAMED.get(name) ?? (code ? String.fromCodePoint(code) : name);
}

export function isCheckMark(type: string): boolean {
  return /[✅✔☑✓]|check_?mark|^check$/u.test(reactionSymbol(type));
}
