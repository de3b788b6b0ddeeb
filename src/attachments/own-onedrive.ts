// Which of the OneDrives that links lead into are the user's own.
import { nameKey, type UrlPath } from "./file-url.ts";

export interface Share {
  account_id: string;
  timestamp: number;
  /** Null where it is not known whether this is the user. */
  sender: string | null;
  from_me: boolean;
}

export interface Address {
  address: string;
  is_me: boolean;
}

type Link = Share & { path: UrlPath };

/** As it stands in a OneDrive URL: `li.na@contoso.com` is `li_na_contoso_com`. */
const ownerKey = (address: string): string => address.toLowerCase().replace(/[^a-z0-9]/g, "_");

/** From `/personal/OWNER/…`, or from a sharing link such as `/:w:/g/personal/OWNER/…`. */
export function ownerOf(path: UrlPath): string | null {
  const [personal, owner] = path.slice(/^:\w:$/.test(path[1] ?? "") ? 3 : 1);
  return owner && personal?.toLowerCase() === "personal" ? ownerKey(owner) : null;
}

/** Two signs that an owner is the sender of these links: how many files they lead to, and the sender's name in it. */
function signsOf(owner: string, links: Link[]): { owner: string; files: number; words: number } {
  const name = ownerKey(links[0]?.sender ?? "").split("_");
  return {
    owner,
    files: new Set(links.map(({ path }) => nameKey(path.join("/")))).size,
    words: name.filter((word) => word.length > 1 && owner.split("_").includes(word)).length,
  };
}

/** The owner that is ahead of each other one by a sign, and behind by none. */
function likeliest(byOwner: [string, Link[]][]): string[] {
  const all = byOwner.map(([owner, links]) => signsOf(owner, links));
  const [files, words] = [Math.max(...all.map(({ files }) => files)), Math.max(...all.map(({ words }) => words))];
  const best = all.filter((signs) => signs.files === files && signs.words === words);
  return best.length === 1 ? best.map(({ owner }) => owner) : [];
}

/** A known address settles it. Otherwise a OneDrive is that of whoever first shared from it, and an account has one. */
export function ownOneDrives(links: Link[], addresses: Address[]): Set<string> {
  const mineLast = addresses.toSorted((a, b) => Number(a.is_me) - Number(b.is_me));
  const isMine = new Map(mineLast.map(({ address, is_me }) => [ownerKey(address), is_me]));
  const oldestFirst = links.filter(({ sender }) => sender !== null).sort((a, b) => a.timestamp - b.timestamp);
  const possible = [...Map.groupBy(oldestFirst, ({ path }) => ownerOf(path))].flatMap(([owner, shares]) =>
    owner && (isMine.get(owner) ?? shares[0]?.from_me) ? shares.filter(({ from_me }) => from_me) : [],
  );
  const perAccount = [...Map.groupBy(possible, ({ account_id }) => account_id).values()].flatMap((shares) => {
    const byOwner = [...Map.groupBy(shares, ({ path }) => ownerOf(path) ?? "")];
    const known = byOwner.flatMap(([owner]) => (isMine.get(owner) ? owner : []));
    return known.length > 0 ? known : likeliest(byOwner);
  });
  return new Set(perAccount);
}
