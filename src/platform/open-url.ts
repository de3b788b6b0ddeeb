import type { Host } from "./paths.ts";

/** No shell takes part, so the URL stays one argument. */
const OPENERS: Partial<Record<Host["platform"], string[]>> = {
  win32: ["rundll32.exe", "url.dll,FileProtocolHandler"],
  darwin: ["open"],
};

/** Hands a URL to the default browser. False if the system has no program for that, or forbids it. */
export function openUrl({ platform, env }: Host, url: string): boolean {
  try {
    const command = [...(OPENERS[platform] ?? ["xdg-open"]), url];
    Bun.spawn(command, { env, stdio: ["ignore", "ignore", "ignore"], detached: true }).unref();
    return true;
  } catch {
    return false;
  }
}
