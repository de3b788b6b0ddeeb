// Watches a meeting that is already on the page. Nothing here clicks: it cannot join, leave or turn captions on.
import { z } from "zod";
import type { PageElement } from "./dom.ts";
import type { Finder, Page } from "./page.ts";

const CaptionSchema = z.object({ line: z.number(), at: z.number(), speaker: z.string(), text: z.string() });
export type Caption = z.infer<typeof CaptionSchema>;

export const MeetingViewSchema = z.object({
  in_meeting: z.boolean(),
  title: z.string(),
  /** Those who have a tile on the screen. */
  participants: z.array(z.string()),
  speaking: z.array(z.string()),
  has_outlines: z.boolean(),
  has_captions: z.boolean(),
  /** These two hold what was recorded since the last look. A line that has grown comes again. */
  samples: z.array(z.object({ at: z.number(), speaking: z.array(z.string()) })),
  captions: z.array(CaptionSchema),
});
export type MeetingView = z.infer<typeof MeetingViewSchema>;

export const SAMPLE_MS = 100;

interface Recorder {
  samples: MeetingView["samples"];
  changed: Map<number, Caption>;
  collectedAt: number;
}

function watch(find: Finder, record: boolean, sampleMs: number): MeetingView {
  const names = (tiles: PageElement[]): string[] => [...new Set(tiles.map((tile) => find.value("speakerTile", tile)))];
  const speaking = (): string[] => names(find.all("speakerTile").filter((tile) => find.has("speaking", tile)));
  const authorOf = (caption: PageElement): string => {
    // The nearest element that holds an author, and no other caption.
    for (let row = caption.parentElement; row && find.all("caption", row).length === 1; row = row.parentElement) {
      if (find.has("captionAuthor", row)) return find.text(find.one("captionAuthor", row));
    }
    return "";
  };

  const key = Symbol.for("teams-digest recorder");
  const start = (): Recorder => {
    const recorder: Recorder = { samples: [], changed: new Map(), collectedAt: Date.now() };
    const lines = new WeakMap<PageElement, Caption>();
    let lastLine = Date.now();
    const timer = setInterval(() => {
      const at = Date.now();
      // It stops by itself when nobody collects any more.
      if (at - recorder.collectedAt > 15_000) {
        clearInterval(timer);
        find.window[key] = undefined;
      }
      const now = speaking();
      if (now.length > 0) recorder.samples.push({ at, speaking: now });
      for (const element of find.all("caption")) {
        const [text, speaker, known] = [find.text(element), authorOf(element), lines.get(element)];
        if (text === "" || (known?.text === text && known.speaker === speaker)) continue;
        // A line grows and is corrected in place, but its element may also be reused for a new one.
        const goesOn =
          known?.speaker === speaker && (text.length >= known.text.length / 2 || known.text.startsWith(text));
        const caption = goesOn ? { ...known, text } : { line: ++lastLine, at, speaker, text };
        lines.set(element, caption);
        recorder.changed.set(caption.line, caption);
      }
    }, sampleMs);
    find.window[key] = recorder;
    return recorder;
  };

  const inMeeting = find.has("inCall");
  const view: MeetingView = {
    in_meeting: inMeeting,
    title: inMeeting ? find.window.document.title.replace(/^\(\d+\) | \| Microsoft Teams.*$/g, "") : "",
    participants: names(find.all("speakerTile")),
    speaking: speaking(),
    has_outlines: find.has("voiceOutline"),
    has_captions: find.has("caption"),
    samples: [],
    captions: [],
  };
  const recorder = record && ((find.window[key] as Recorder | undefined) ?? (inMeeting && start()));
  if (!recorder) return view;
  const captions = [...recorder.changed.values()];
  recorder.changed.clear();
  recorder.collectedAt = Date.now();
  return { ...view, samples: recorder.samples.splice(0), captions };
}

export const lookAtMeeting = (page: Page, record: boolean): Promise<MeetingView> => page.run(watch, record, SAMPLE_MS);
