// Text that makes a careless pattern or loop take quadratic time or worse: one piece repeated, then something else.

const PIECES = [
  ...[" ", "\n", "\t ", "\u00a0", "\u3000", "\u200b", "\u0301", "\u202e", "\x1b[", "\ud83d", "👍", "👨‍👩‍👧", "\ufdfa"],
  ...[
    "a",
    "A",
    "1",
    "的",
    "。",
    ".",
    "!?",
    "-",
    "_",
    "/",
    "\\",
    "*",
    "`",
    "~~",
    "#",
    "(",
    "[",
    '"',
    "'",
    ",",
    ":",
    "|",
  ],
  ...[
    "a ",
    "a\n",
    "a.",
    "a-",
    "a_",
    "a/",
    "a@",
    "Aa",
    "1.",
    "1,",
    "1/",
    "A-1 ",
    "- a\n",
    "> ",
    "```\n",
    "@Bob ",
    "[a](",
  ],
  ...[
    "[image: GIF",
    "[image: GIFGIF]",
    "hi all ",
    "ok ",
    "好的",
    "not ",
    "by friday ",
    "下周",
    "I will do it. ",
    "why? ",
  ],
  ...["http://a.b/", "://a:", "password=", "token: ", "eyJ", "sk-", "-----BEGIN PRIVATE KEY-----", "4111 ", "Error: "],
  ...["<", "<a ", '<a b="', "<!--", "<p>", "<b>a ", "<br>", "<li>", "<td>a", "<pre>a\n", "<blockquote>", "&", "&#1"],
  ...['<a href="http://a.b/#">a</a>', '<at id="#">a</at>', "<quote>a</quote>", `<a href ${"a ".repeat(2000)}>`],
  "word# ",
];

/** `#` in a longer piece counts up, for code that compares each new thing with all before it. */
function repeat(piece, length) {
  const count = Math.ceil(length / piece.length);
  if (piece.length < 3 || !piece.includes("#")) return piece.repeat(count);
  return Array.from({ length: count }, (_, at) => piece.replace("#", at.toString(36))).join("");
}

export const ODD_TEXTS = PIECES.map((piece) => ({
  name: JSON.stringify(piece.slice(0, 30)),
  ofLength: (length) => `x${repeat(piece, length)}x!`,
}));
