import { statSync } from "node:fs";
import { join } from "node:path";
import { absolutePath, type Host, localAppData, searchPath } from "../../platform/paths.ts";

const ON_WINDOWS = ["Microsoft/Edge/Application/msedge.exe", "Google/Chrome/Application/chrome.exe"];
const ON_MAC = ["Microsoft Edge", "Google Chrome"].map((name) => `/Applications/${name}.app/Contents/MacOS/${name}`);
const ON_PATH = ["microsoft-edge", "google-chrome", "chromium", "chromium-browser"];

function usualPlaces(host: Host): string[] {
  if (host.platform === "darwin") return ON_MAC;
  if (host.platform !== "win32") return ON_PATH;
  const roots = [host.env["ProgramFiles(x86)"], host.env.ProgramFiles, localAppData(host)];
  return ON_WINDOWS.flatMap((program) => roots.flatMap((root) => (root ? join(root, program) : [])));
}

/** The configured browser, or else Edge before Chrome: a company's sign-in rules tend to favour it. */
export function findBrowser(host: Host, configured: string): string | null {
  const locate = (name: string): string | null => {
    if (!/[\\/]/.test(name)) return Bun.which(name, { PATH: searchPath(host) });
    const path = absolutePath(host, name);
    return statSync(path, { throwIfNoEntry: false })?.isFile() ? path : null;
  };
  return (configured ? [configured] : usualPlaces(host)).map(locate).find(Boolean) ?? null;
}
