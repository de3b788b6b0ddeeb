// Ids are derived from what they name, so they survive a rebuild of the archive. Exported pages cite them:
// neither the hash nor its inputs may ever change.

const ALPHABET = "0123456789abcdefghjkmnpqrstvwxyz";

function encode30Bits(bits: number): string {
  let text = "";
  for (let shift = 25; shift >= 0; shift -= 5) text += ALPHABET[(bits >>> shift) & 31];
  return text;
}

/** Sixty bits of xxHash64 as twelve letters and digits. */
export function shortHash(text: string): string {
  const hash = Bun.hash.xxHash64(text);
  return encode30Bits(Number(hash >> 34n)) + encode30Bits(Number(hash & 0x3fffffffn));
}

export function deriveId(prefix: string, ...parts: (string | number)[]): string {
  return `${prefix}_${shortHash(parts.join("\0"))}`;
}

export const conversationId = (account: string, conversation: string): string => deriveId("c", account, conversation);

export const personId = (account: string, person: string): string => deriveId("p", account, person);

export const messageId = (account: string, conversation: string, message: string): string =>
  deriveId("m", account, conversation, message);
