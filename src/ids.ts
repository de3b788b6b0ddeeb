// Ids are derived from what they name, so they survive a rebuild of the archive. Exported pages cite them:
// neither the hash nor its inputs may ever change.
import { memoize } from "./memoize.ts";

const ALPHABET = "0123456789abcdefghjkmnpqrstvwxyz";

const HASH = new DataView(new ArrayBuffer(8));

const digit = (bits: number): number => ALPHABET.charCodeAt(bits & 31);

function encode30Bits(bits: number): string {
  return String.fromCharCode(
    digit(bits >>> 25),
    digit(bits >>> 20),
    digit(bits >>> 15),
    digit(bits >>> 10),
    digit(bits >>> 5),
    digit(bits),
  );
}

/** Sixty bits of xxHash64, the highest and the lowest thirty, as twelve letters and digits. */
export function shortHash(text: string): string {
  HASH.setBigUint64(0, Bun.hash.xxHash64(text));
  return encode30Bits(HASH.getUint32(0) >>> 2) + encode30Bits(HASH.getInt32(4));
}

export function deriveId(prefix: string, ...parts: (string | number)[]): string {
  return `${prefix}_${shortHash(parts.join("\0"))}`;
}

/** An account has few people and conversations, and every message names some. */
const idsByAccount = (prefix: string): ((account: string) => (id: string) => string) =>
  memoize((account) => memoize((id) => deriveId(prefix, account, id)));
const conversationIds = idsByAccount("c");
const personIds = idsByAccount("p");

export const conversationId = (account: string, conversation: string): string => conversationIds(account)(conversation);

export const personId = (account: string, person: string): string => personIds(account)(person);

export const messageId = (account: string, conversation: string, message: string): string =>
  `m_${shortHash(`${account}\0${conversation}\0${message}`)}`;

export const messageIdsIn = (text: string): string[] => [...new Set(text.match(/\bm_[0-9a-z]{12}\b/g))];
