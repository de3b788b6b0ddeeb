import type { SourcePerson } from "../extractor.ts";
import { type Fields, mri, readableName, text } from "./fields.ts";

/** Confirmed fields. A personal account's UPN is no address, and an external person's `givenName` can be one. */
export function mapProfile(record: Fields, account: string): SourcePerson | null {
  const id = mri(record.mri);
  if (!id) return null;
  const [given, surname] = [text(record.givenName), text(record.surname)];
  const candidates = [text(record.email), text(record.mail), text(record.userPrincipalName), given];
  const [address = null, ...otherAddresses] = new Set(candidates.filter((value) => value?.includes("@")));
  const fullName = given?.includes("@") ? null : [given, surname].filter(Boolean).join(" ") || null;
  const name = readableName(record.displayName) ?? fullName;
  const aliases = [fullName, ...otherAddresses].filter((alias): alias is string => Boolean(alias) && alias !== name);
  return { account, id, name, address, aliases, fromProfile: true };
}
