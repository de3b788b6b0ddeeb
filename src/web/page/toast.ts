// What a change has done, with the way to take it back.
import { Failure } from "./api.ts";
import { type Child, h, redraw, withCode } from "./dom.ts";
import { button } from "./parts.ts";
import { refresh } from "./route.ts";
import { t } from "./words.ts";

const SHOWN_MS = 10_000;

export const toast = h("div", { class: "toast", role: "status" });
const undoSteps: (() => Promise<unknown>)[] = [];
let timer: ReturnType<typeof setTimeout> | undefined;
let isBusy = false;

function say(text: Child, action?: Child): void {
  redraw(toast, [h("span", {}, text), action]);
  clearTimeout(timer);
  timer = setTimeout(() => toast.replaceChildren(), SHOWN_MS);
}

export const failureText = (error: unknown): Child =>
  withCode(error instanceof Failure ? `${error.message} ${error.fix}` : String(error));

export function announce(text: string, undo?: () => Promise<unknown>): void {
  if (undo) undoSteps.push(undo);
  // An older step could silently take this change with it.
  else undoSteps.length = 0;
  say(text, undo && button(t.undo, undoLast));
  refresh();
}

/** One change at a time, so that a double click makes only one. */
export async function attempt(change: () => Promise<unknown>): Promise<void> {
  if (isBusy) return;
  isBusy = true;
  try {
    await change();
  } catch (error) {
    say(failureText(error));
  } finally {
    isBusy = false;
  }
}

export function undoLast(): Promise<void> {
  return attempt(async () => {
    const step = undoSteps.at(-1);
    if (!step) return;
    await step();
    undoSteps.pop();
    say(t.undone);
    refresh();
  });
}
