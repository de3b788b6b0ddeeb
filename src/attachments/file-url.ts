// Where a SharePoint or OneDrive URL says that a file lies.
import { decodeUrl } from "../text/url.ts";

/** The host, then each folder and the file's name, decoded. */
export type UrlPath = string[];

/** What cannot be one name in a Windows folder: separators, drives, streams, devices, and anything that ends as `..` does. */
const NOT_A_NAME = /[\\/:*?"<>|\p{Cc}]|[. ]$|^(?:con|prn|aux|nul|com\d|lpt\d)(?:\.|$)/iu;

export const isPlainName = (name: string): boolean => name !== "" && !NOT_A_NAME.test(name);

/** SharePoint and Windows both ignore case. */
export const nameKey = (name: string): string => name.normalize("NFC").toLowerCase();

/** Teams leaves `#` and `%` in a file's `name` unescaped. */
export function parseFileUrl(address: string, name?: string): URL | null {
  const isRaw = name && address.endsWith(`/${name}`) && !address.includes("?");
  return URL.parse(
    isRaw ? address.slice(0, -name.length).replaceAll("#", "%23") + encodeURIComponent(name.toWellFormed()) : address,
  );
}

/** Null unless it is a web address. */
export function urlPath(address: string, name?: string): UrlPath | null {
  const url = parseFileUrl(address, name);
  if (!url || !/^https?:$/.test(url.protocol)) return null;
  const source = /\/download\.aspx$/i.test(url.pathname) && url.searchParams.get("SourceUrl");
  if (source)
    return [
      url.host,
      ...source
        .replace(/^https?:\/\/[^/]*/i, "")
        .split("/")
        .filter(Boolean),
    ];
  // A link such as /:w:/r/sites/… only redirects to the path that follows.
  const path = url.pathname.replace(/^\/:\w:\/r\//, "/");
  return [url.host, ...path.split("/").filter(Boolean).map(decodeUrl)];
}

/** What follows `prefix`, or null if the path does not lie under it. */
export function below(prefix: UrlPath, path: UrlPath): string[] | null {
  return prefix.every((segment, index) => nameKey(segment) === nameKey(path[index] ?? ""))
    ? path.slice(prefix.length)
    : null;
}
