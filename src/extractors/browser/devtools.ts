// The DevTools protocol on a pair of pipes: JSON messages, each ended by a zero byte.
import type { Readable, Writable } from "node:stream";
import { z } from "zod";
import { TeamsError } from "../../errors.ts";

const MessageSchema = z.object({
  id: z.number().optional(),
  method: z.string().optional(),
  params: z.unknown().optional(),
  result: z.unknown().optional(),
  error: z.object({ message: z.string() }).optional(),
});

/** The browser understood a call and declined it, as it does while a page is being replaced. */
export class Declined extends TeamsError {
  constructor(method: string, reason: string) {
    super("failed", `The browser declined ${method}: ${reason}.`, "Run the command again.");
  }
}

export class BrowserClosed extends TeamsError {
  constructor() {
    super("failed", "The browser was closed before the command had finished.", "Run the command again.");
  }
}

interface Pending {
  method: string;
  resolve(result: unknown): void;
  reject(error: Error): void;
}

export class DevTools {
  isClosed = false;
  private lastId = 0;
  private unfinished: Buffer[] = [];
  private readonly pending = new Map<number, Pending>();
  private readonly listeners = new Set<(method: string, params: unknown) => void>();

  constructor(
    private readonly commands: Writable,
    private readonly replies: Readable,
    readonly timeoutMs: number,
  ) {
    replies.on("data", (chunk: Buffer) => this.receive(chunk));
    for (const pipe of [commands, replies]) pipe.on("error", () => this.close()).on("close", () => this.close());
  }

  async send<T = unknown>(method: string, params: object = {}, sessionId?: string): Promise<T> {
    if (this.isClosed) throw new BrowserClosed();
    const id = ++this.lastId;
    const { promise, resolve, reject } = Promise.withResolvers<unknown>();
    this.pending.set(id, { method, resolve, reject });
    const deadline = setTimeout(() => {
      const message = `The browser did not answer ${method} within ${this.timeoutMs / 1000} s.`;
      reject(new TeamsError("failed", message, "Try again, or raise browser.timeout_seconds."));
    }, this.timeoutMs);
    this.commands.write(`${JSON.stringify({ id, method, params, sessionId })}\0`);
    try {
      return (await promise) as T;
    } finally {
      clearTimeout(deadline);
      this.pending.delete(id);
    }
  }

  /** Returns the function that stops listening. */
  on<T>(event: string, listen: (params: T) => void): () => void {
    const listener = (method: string, params: unknown): void => {
      if (method === event) listen(params as T);
    };
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  }

  /** The browser quits when its pipe closes, so it cannot outlive this process even after a kill. */
  close(): void {
    if (this.isClosed) return;
    this.isClosed = true;
    this.commands.destroy();
    this.replies.destroy();
    for (const { reject } of this.pending.values()) reject(new BrowserClosed());
  }

  private receive(chunk: Buffer): void {
    let start = 0;
    for (let end = chunk.indexOf(0); end >= 0; end = chunk.indexOf(0, start)) {
      const text = Buffer.concat([...this.unfinished, chunk.subarray(start, end)]).toString();
      this.unfinished = [];
      start = end + 1;
      try {
        this.dispatch(MessageSchema.parse(JSON.parse(text)));
      } catch {
        // Whatever is at the other end does not speak the protocol.
        this.close();
      }
    }
    this.unfinished.push(chunk.subarray(start));
  }

  private dispatch({ id, method, params, result, error }: z.infer<typeof MessageSchema>): void {
    if (method) for (const listener of this.listeners) listener(method, params);
    const call = id === undefined ? undefined : this.pending.get(id);
    if (error) call?.reject(new Declined(call.method, error.message));
    else call?.resolve(result);
  }
}
