// Fetches files and pasted images with the profile's own session, which never leaves the browser.
import { statSync } from "node:fs";
import { join } from "node:path";
import { Declined } from "./devtools.ts";
import { downloadAddress } from "./hooks.ts";
import { type Finder, Page } from "./page.ts";

export type Refusal = "too_large" | "timeout" | "not_a_file" | "failed";

interface Progress {
  guid: string;
  state: "inProgress" | "completed" | "canceled";
  totalBytes: number;
  receivedBytes: number;
}

/** Saves it in `folder` under a name of the browser's choosing. The caller removes that folder. */
export async function fetchFile(
  { devtools, timing }: Page,
  url: URL,
  folder: string,
  maxBytes: number,
): Promise<{ path: string } | Refusal> {
  const tab = await Page.open(devtools, timing);
  const download: Partial<Progress> = {};
  const listeners = [
    devtools.on<{ guid: string; frameId: string }>("Browser.downloadWillBegin", ({ guid, frameId }) => {
      if (frameId === tab.targetId) download.guid ??= guid;
    }),
    devtools.on<Progress>("Browser.downloadProgress", (progress) => {
      if (progress.guid === download.guid) Object.assign(download, progress);
    }),
  ];
  const isTooLarge = (): boolean => Math.max(download.totalBytes ?? 0, download.receivedBytes ?? 0) > maxBytes;
  try {
    const behaviour = { behavior: "allowAndName", downloadPath: folder, eventsEnabled: true };
    await devtools.send("Browser.setDownloadBehavior", behaviour);
    let landing: "page" | "error" | undefined;
    // Not awaited: a server that hangs would hold back the answer. A page may still redirect to the file.
    tab.send<{ errorText?: string }>("Page.navigate", { url: downloadAddress(url) }).then(
      ({ errorText }) => {
        if (errorText !== "net::ERR_ABORTED") landing = errorText ? "error" : "page";
      },
      () => {},
    );
    const isOver = (): boolean => download.state === "completed" || download.state === "canceled";
    await tab.until(async () => isOver() || isTooLarge() || landing === "error" || devtools.isClosed);
    // Before cancelling, which sets the counts back to zero.
    const [{ guid, state }, wasTooLarge] = [download, isTooLarge()];
    if (guid && !isOver()) await devtools.send("Browser.cancelDownload", { guid }).catch(() => {});
    if (wasTooLarge) return "too_large";
    if (guid && state === "completed") {
      const path = join(folder, guid);
      return statSync(path).size > maxBytes ? "too_large" : { path };
    }
    if (state === "canceled" || landing === "error") return "failed";
    return !guid && landing === "page" ? "not_a_file" : "timeout";
  } finally {
    for (const stop of listeners) stop();
    // Chromium may already have closed a tab that only led to a download.
    await devtools.send("Target.closeTarget", { targetId: tab.targetId }).catch((error) => {
      if (!(error instanceof Declined)) throw error;
    });
  }
}

/** Teams fetches an image itself and shows it from a `blob:` address. Null until it has. */
function loadedImage(find: Finder, message: string, index: number): string | null {
  const body = find.all("messageBody").find((entry) => find.value("messageBody", entry) === message);
  if (!body) return null;
  find.one("inlineImage", body);
  const image = find.all("inlineImage", body)[index];
  image?.scrollIntoView();
  // A single pixel is a placeholder.
  return ((image?.naturalWidth ?? 0) > 1 && image?.currentSrc) || null;
}

async function readImage(
  _: Finder,
  source: string,
  maxBytes: number,
  limitMs: number,
): Promise<{ type: string; base64: string } | Refusal> {
  try {
    const response = await fetch(source, { credentials: "include", signal: AbortSignal.timeout(limitMs) });
    if (!response.ok) return "failed";
    const blob = await response.blob();
    if (blob.size > maxBytes) return "too_large";
    return { type: blob.type, base64: new Uint8Array(await blob.arrayBuffer()).toBase64() };
  } catch (error) {
    return (error as Error).name === "TimeoutError" ? "timeout" : "failed";
  }
}

/** The message must be on the screen. */
export async function fetchImage(
  page: Page,
  message: string,
  index: number,
  maxBytes: number,
): Promise<{ extension: string; bytes: Buffer } | Refusal> {
  const source = await page.until(() => page.run(loadedImage, message, index));
  if (!source) return "timeout";
  const image = await page.run(readImage, source, maxBytes, Math.round(page.timing.timeoutMs / 2));
  if (typeof image === "string") return image;
  const extension = /^image\/([a-z]+)/.exec(image.type)?.[1];
  return extension ? { extension, bytes: Buffer.from(image.base64, "base64") } : "not_a_file";
}

/** How many images a message's markup has pasted into it. Emoji and GIFs are not of this type. */
export const countPastedImages = (markup: string): number =>
  markup.match(/<img\s[^<>]{0,8000}?\/AMSImage["'\s>]/g)?.length ?? 0;
