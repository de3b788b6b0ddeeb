// Changes one member of another program's JSON file and leaves every other byte, comments included, as it was.

const TOKEN = /"(?:[^"\\]|\\.)*"|\/\/.*|\/\*[\s\S]*?\*\/|[{}[\],:]|[^\s{}[\],:"/]+/g;

interface Member {
  key: string;
  start: number;
  valueStart: number;
  end: number;
  /** Where the comma after it is. */
  comma?: number;
}

/** The members of the object that opens at or after `from`, and where it opens. */
function membersOf(source: string, from: number): { open: number; members: Member[] } {
  const members: Member[] = [];
  let [open, depth, previous] = [from, 0, ""];
  for (const { 0: token, index } of source.slice(from).matchAll(TOKEN)) {
    if (token.startsWith("/")) continue;
    const [at, last] = [from + index, members.at(-1)];
    if (depth === 0) open = at;
    else if (depth === 1 && token === "}") break;
    else if (depth === 1 && token === "," && last) last.comma = at;
    else if (depth === 1 && (previous === "{" || previous === ","))
      members.push({ key: JSON.parse(token), start: at, valueStart: at, end: at });
    else if (last) {
      if (depth === 1 && previous === ":") last.valueStart = at;
      last.end = at + token.length;
    }
    depth += "{[".includes(token) ? 1 : "}]".includes(token) ? -1 : 0;
    previous = token;
  }
  return { open, members };
}

function without(source: string, members: Member[], member: Member): string {
  const [head, tail] = [source.slice(0, member.start).replace(/\r?\n[ \t]*$/, ""), source.slice(member.end)];
  const comma = member.comma ?? members[members.indexOf(member) - 1]?.comma;
  if (comma === undefined) return head + tail;
  if (comma < member.start) return head.slice(0, comma) + head.slice(comma + 1) + tail;
  return head + source.slice(member.end, comma) + source.slice(comma + 1);
}

/** `source` must be a valid object, and so must whatever lies along `path`. An undefined value removes the member. */
export function editJson(source: string, [key = "", ...deeper]: string[], value: unknown, from = 0, level = 1): string {
  const { open, members } = membersOf(source, from);
  const member = members.findLast((candidate) => candidate.key === key);
  if (member && deeper.length > 0) return editJson(source, deeper, value, member.valueStart, level + 1);
  if (value === undefined) return member ? without(source, members, member) : source;

  const lineEnd = source.includes("\r\n") ? "\r\n" : "\n";
  const newLine = lineEnd + "  ".repeat(level);
  const nested = deeper.reduceRight((inner: unknown, name) => ({ [name]: inner }), value);
  const json = JSON.stringify(nested, null, 2).replaceAll("\n", newLine);
  if (member) return source.slice(0, member.valueStart) + json + source.slice(member.end);
  const after = members.length > 0 ? "," : source[open + 1] === "}" ? newLine.slice(0, -2) : "";
  return `${source.slice(0, open + 1)}${newLine}${JSON.stringify(key)}: ${json}${after}${source.slice(open + 1)}`;
}
