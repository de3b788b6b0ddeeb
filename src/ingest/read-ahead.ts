// Reads a source for the writer: a small one in this thread, a large one in a worker that stays a little ahead.
import { deserialize } from "bun:jsc";
import { TeamsError } from "../errors.ts";
import type { Batch, ReadOptions, Source, TeamsExtractor } from "../extractors/extractor.ts";
import { READ_WORKER } from "../workers.ts";
import type { Admitted } from "./admitted.ts";

/** About 5,000 messages in a cache. Below that, starting a worker costs more than it saves. */
const LARGE_BYTES = 4_000_000;

/** Each commit writes most of the indexes again, so a transaction takes more batches as they grow. */
const batchesPerCommit = (written: number): number => Math.min(40, 4 + Math.floor(written / 10));

export interface ReadJob {
  source: Source;
  checkpoint: string | null;
  options: ReadOptions;
  /** Nothing is forgotten or excluded, so the worker can make the rows too. */
  admitsAll: boolean;
}

/** A batch, or its rows if making them needed nothing from the archive. */
export type Portion = Batch | Admitted;

export type Order = { job: ReadJob } | { until: number } | { stop: true };

export type Answer =
  /** Serialised, which takes far less memory while it waits. */
  | { portion: Uint8Array }
  | { done: true }
  | { failure: ReturnType<TeamsError["toJSON"]> }
  | { crash: { message: string; code?: string; stack?: string } };

async function* readInWorker(job: ReadJob): AsyncGenerator<Iterable<Portion>> {
  const worker = new Worker(READ_WORKER);
  const order = (message: Order): void => worker.postMessage(message);
  const waiting: Uint8Array[] = [];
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
    order({ job: { ...job, options: { zone: job.options.zone, scratch: job.options.scratch } } });
    let written = 0;
    order({ until: batchesPerCommit(0) });
    while (waiting.length > 0 || !last) {
      const count = batchesPerCommit(written);
      while (waiting.length < count && !last) await nextAnswer();
      written += count;
      order({ until: written + batchesPerCommit(written) });
      if (waiting.length > 0) yield waiting.splice(0, count).values().map(deserialize);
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

/** Yields the portions of one transaction at a time. */
export async function* readAhead(extractor: TeamsExtractor, job: ReadJob): AsyncGenerator<Iterable<Portion>> {
  const { source, checkpoint, options } = job;
  if (checkpoint === null && (extractor.sizeOf?.(source) ?? 0) >= LARGE_BYTES) yield* readInWorker(job);
  else for await (const batch of extractor.read(source, checkpoint, options)) yield [batch];
}
