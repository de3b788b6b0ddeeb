// Narrowing for values from the cache, where a field can have several types and any of them can be missing.
// These are the boundary check for records; a schema library would cost more than decoding them does.

export type Fields = Record<string, unknown>;

const NO_FIELDS: Fields = Object.freeze({});
/** The year 2200. Teams writes -1, 0 or the year 1 for a time that is not set. */
const LATEST_TIME = 7_258_118_400_000;

export function isFields(value: unknown): value is Fields {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

export function fields(value: unknown): Fields {
  return isFields(value) ? value : NO_FIELDS;
}

/** A non-empty string. Ids can also be numbers. */
export function text(value: unknown): string | null {
  if (typeof value === "string") return value === "" ? null : value;
  return typeof value === "number" || typeof value === "bigint" ? String(value) : null;
}

/** A person's id. It also comes behind a path, as in `worker/8:…`, and its GUID in either case. */
export function mri(value: unknown): string | null {
  const id = text(value);
  if (!id || !/[A-Z/]/.test(id)) return id;
  const bare = id.replace(/^.*\/(?=\d{1,2}:)/, "");
  return /^8:orgid:/i.test(bare) ? bare.toLowerCase() : bare;
}

/** Teams shows an id in place of a name that it has not looked up. */
export function readableName(value: unknown): string | null {
  const name = text(value)?.trim();
  return name && !/^(2?8:|orgid:|live:)\S+$/.test(name) ? name : null;
}

/** Epoch milliseconds from a number, digits, ISO 8601 or a Date. */
export function time(value: unknown): number | null {
  if (value === undefined || value === null) return null;
  let parsed = typeof value === "number" || value instanceof Date ? Number(value) : Number.NaN;
  if (typeof value === "string") parsed = /^\d+(\.\d+)?$/.test(value) ? Number(value) : Date.parse(value);
  return parsed > 0 && parsed < LATEST_TIME ? Math.floor(parsed) : null;
}

/** For fields known to hold either a value or its JSON text. Malformed JSON gives undefined. */
export function unpack(value: unknown): unknown {
  if (typeof value !== "string") return value;
  try {
    return JSON.parse(value);
  } catch {
    return undefined;
  }
}

/** The objects of a list that may be JSON text. A list that does not parse is reported and costs only itself. */
export function objects(value: unknown, onMalformed?: () => void): Fields[] {
  if (value === undefined || value === null || value === "[]" || value === "") return [];
  const list = unpack(value);
  if (list === undefined) onMalformed?.();
  return Array.isArray(list) ? list.filter(isFields) : [];
}
