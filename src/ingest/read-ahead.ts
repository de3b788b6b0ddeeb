// Reads a source for the writer: a small one in this thread, a large one in a worker that stays a little ahead.
import { TeamsError } from "../errors.ts";
import type { Batch, ReadOptions, Source, TeamsExtractor } from "../extractors/extractor.ts";
import { READ_WORKER } from "../workers.ts";
import type { Admitted } from "./admitted.ts";

/** About 5,000 messages in a cache. Below that, starting a worker costs more than it saves. */
const LARGE_BYTES = 4_000_000;
const BATCHES_AHEAD = 2;

export interface ReadJob {
  source: Source;
  checkpoint: string | null;
  options: ReadOptions;
  /** Nothing is forgotten or excluded, so the worker can make the rows too. */
  admitsAll: boolean;
}

/** A batch, or its rows if making them needed nothing from the archive. */
export type Portion = Batch | Admitted;

export type Order = { job: ReadJob } | { room: number } | { stop: true };

export type Answer =
  | { portion: Portion }
  | { done: true }
  | { failure: ReturnType<TeamsError["toJSON"]> }
  | { crash: { message: string; code?: string; stack?: string } };

async function* readInWorker(job: ReadJob): AsyncGenerator<Portion[]> {
  const worker = new Worker(READ_WORKER);
  const order = (message: Order): void => worker.postMessage(message);
  const waiting: Portion[] = [];
  let last: Answer | undefined;
  let wake = (): void => {};
  const receive = (answer: Answer): void => {
    if ("portion" in answer) waiting.push(answer.portion);
    else last ??= answer;
    wake();
  };
  const nextAnswer = (): Promise<void> => new Promise((resolve) => (wake = resolve));
  worker.onmessage = ({ data }) => receive(data);
  worker.onerror = ({ message }) => receive({ crash: { message } });
  worker.addEventListener("close", () => receive({ crash: { message: "the reading thread ended early" } }));

  try {
    order({ room: BATCHES_AHEAD });
    order({ job: { ...job, options: { zone: job.options.zone, scratch: job.options.scratch } } });
    while (waiting.length > 0 || !last) {
      if (waiting.length === 0) await nextAnswer();
      // Lets in the other answers that have already been sent.
      await new Promise(setImmediate);
      if (waiting.length === 0) continue;
      order({ room: waiting.length });
      yield waiting.splice(0);
    }
    if ("failure" in last) throw new TeamsError(last.failure.code, last.failure.message, last.failure.fix);
    if ("crash" in last) throw Object.assign(new Error(), last.crash);
  } finally {
    // The reader must close its files itself, or Windows would not let its copies be removed.
    order({ stop: true });
    while (!last) await nextAnswer();
    worker.terminate();
  }
}

/** Yields whatever is ready, in order. A writer that falls behind so gets more at once, and commits less often. */
export async function* readAhead(extractor: TeamsExtractor, job: ReadJob): AsyncGenerator<Portion[]> {
  const { source, checkpoint, options } = job;
  if (checkpoint === null && (extractor.sizeOf?.(source) ?? 0) >= LARGE_BYTES) yield* readInWorker(job);
  else for await (const batch of extractor.read(source, checkpoint, options)) yield [batch];
}
