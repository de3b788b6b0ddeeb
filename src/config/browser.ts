import { z } from "zod";
import { setting } from "./setting.ts";

/** Plain HTTP would expose the sign-in, except on this machine. */
export const isSafeAddress = ({ protocol, hostname }: URL): boolean =>
  protocol === "https:" || (protocol === "http:" && hostname === "127.0.0.1");

const address = z.string().refine((text) => {
  const url = URL.parse(text);
  return url !== null && isSafeAddress(url);
}, "expected an https address");

const seconds = z.number().min(0.1).max(3600);
const names = z.array(z.string().trim().toLowerCase().min(1));
const FILE_TYPES = "docx xlsx pptx pdf txt md csv vtt png jpg jpeg gif webp".split(" ");

export const BROWSER_SETTINGS = {
  "browser.executable": setting(() => z.string(), "", "The Edge or Chrome program; empty means the installed one"),
  "browser.url": setting(() => address, "https://teams.microsoft.com", "Where Teams on the web is"),
  "browser.headless": setting(
    () => z.boolean(),
    true,
    "Work without a window; signing in and meetings always have one",
  ),
  "browser.allow_send": setting(() => z.boolean(), false, "Let `browser send` send messages as you"),
  "browser.timeout_seconds": setting(
    () => seconds,
    60,
    "The longest wait for one step in the browser, or one download",
  ),
  "browser.quiet_seconds": setting(() => seconds, 5, "Teams has finished loading when nothing changes for this long"),
  "browser.download_types": setting(() => names, FILE_TYPES, "The file extensions that may be downloaded"),
  "browser.download_megabytes": setting(() => z.int().min(1).max(2000), 50, "A larger download is cancelled"),
  "browser.download_hosts": setting(
    () => names,
    ["sharepoint.com", "sharepoint.us", "sharepoint.cn"],
    "The domains from which files may be downloaded",
  ),
};
