// Opens Teams and tells whether the profile is signed in. Of a sign-in page, only its origin is ever read.
import { TeamsError } from "../../errors.ts";
import { entryAddress, isTeamsOrigin, MissingHook } from "./hooks.ts";
import type { Page } from "./page.ts";

/** Silent single sign-on passes through the sign-in pages too, so only staying there means that the login is gone. */
const QUIET_TIMES_AWAY = 4;

export async function goToTeams(page: Page, site: string, tenant: string): Promise<void> {
  const { errorText } = await page.send<{ errorText?: string }>("Page.navigate", { url: entryAddress(site, tenant) });
  if (!errorText || errorText === "net::ERR_ABORTED") return;
  const message = `${new URL(site).host} could not be opened (${errorText}).`;
  throw new TeamsError("not_ready", message, "Check the network, the proxy and browser.url.");
}

async function whereabouts(page: Page, site: string): Promise<"signed_in" | "loading" | "away"> {
  const origin = await page.run((find) => find.window.location.origin);
  if (!isTeamsOrigin(origin, site)) return "away";
  return (await page.run((find) => find.has("signedIn"))) ? "signed_in" : "loading";
}

/** `userMs` is how long a user at the window may take. Without one, a sign-in page is the answer. */
export async function isSignedIn(page: Page, site: string, userMs?: number): Promise<boolean> {
  let place = "loading";
  let lastInTeams = performance.now();
  await page.until(async () => {
    place = await whereabouts(page, site);
    if (place !== "away") lastInTeams = performance.now();
    const isStuck = performance.now() - lastInTeams > QUIET_TIMES_AWAY * page.timing.quietMs;
    return place === "signed_in" || (isStuck && userMs === undefined);
  }, userMs);
  if (place === "loading") throw new MissingHook("signedIn");
  return place === "signed_in";
}
