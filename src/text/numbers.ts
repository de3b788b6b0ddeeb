const DIGITS = "零一二三四五六七八九";

/** A number in digits, or in Chinese from 一 to 九十九; 半 is a half. */
export function parseCount(text: string): number | null {
  if (/^\d+(\.\d+)?$/.test(text)) return Number(text);
  if (text === "半") return 0.5;
  const match = /^(?:([一二三四五六七八九])?(十))?([一二三四五六七八九])?$/.exec(text.replace("两", "二"));
  if (!match || text === "") return null;
  const [, tens = "一", ten, ones = "零"] = match;
  return (ten ? DIGITS.indexOf(tens) * 10 : 0) + DIGITS.indexOf(ones);
}

/** As `1 message` or `1,200 messages`. */
export function counted(count: number, noun: string, plural = `${noun}s`): string {
  return `${grouped(count)} ${count === 1 ? noun : plural}`;
}

export function grouped(count: number): string {
  return String(count).replace(/\B(?=(\d{3})+$)/g, ",");
}

export function formatBytes(bytes: number): string {
  return bytes < 1_000_000 ? `${Math.ceil(bytes / 1000)} kB` : `${(bytes / 1_000_000).toFixed(1)} MB`;
}

/** As `2 local, 1 remote`, without the zeros. */
export function tally(counts: Record<string, number>): string {
  return Object.entries(counts)
    .flatMap(([name, count]) => (count > 0 ? `${grouped(count)} ${name}` : []))
    .join(", ");
}
