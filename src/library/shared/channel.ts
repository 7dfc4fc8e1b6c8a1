import { CodedError, InputError, messageOf, noticeOf } from "../../base/errors.ts";
import type { Notice } from "../../base/notice.ts";
import { START_ERRORS } from "../../base/start-errors.ts";
import { printable } from "../../base/text.ts";
import type { Asset, AssetName, Call, Calls, FromWorker, ToWorker } from "./messages.ts";
import type { MessageListener } from "./types.ts";

/** The caller's end of the engine's worker. */
export interface Connection {
  post(message: ToWorker): void;
  /** `onFailure`: the worker threw, or ended without being told to. */
  listen(onMessage: (message: FromWorker) => void, onFailure: (reason: string) => void): void;
  terminate(): void;
  /** Whether the worker should keep the process alive. */
  setBusy?(isBusy: boolean): void;
  /** Given where the worker cannot find the package's files by itself. */
  locate?(name: AssetName): Promise<Asset>;
}

interface CallOptions {
  signal?: AbortSignal | undefined;
  onProgress?: ((progress: never) => void) | undefined;
}

interface PendingCall extends CallOptions {
  resolve(result: unknown): void;
  reject(reason: unknown): void;
}

export const TERMINATED = "the engine was terminated";

/** A listener that throws is reported as uncaught, and disturbs neither the engine nor the other listeners. */
function tell(listener: MessageListener, text: string): void {
  try {
    listener(text);
  } catch (error) {
    queueMicrotask(() => {
      throw error;
    });
  }
}

/** Turns the worker's messages into promises and callbacks. */
export class Channel {
  readonly listeners = new Set<MessageListener>();
  /** Called if the worker ends without being told to. */
  onDeath: (() => void) | undefined;
  private readonly pending = new Map<number, PendingCall>();
  private lastId = 0;
  private linesSent = 0;
  private linesFinished = 0;
  private endReason: string | Notice | undefined;

  constructor(
    private readonly connection: Connection,
    private readonly onNotice: MessageListener = () => undefined,
  ) {
    connection.listen(
      (message) => this.receive(message),
      (reason) => this.fail(START_ERRORS.workerDied(reason)),
    );
  }

  sendLine(line: string): void {
    if (this.endReason) return;
    this.linesSent++;
    this.connection.post({ type: "line", line });
    this.updateBusy();
  }

  async call<Method extends keyof Calls>(
    method: Method,
    argument: Calls[Method][0],
    { signal, onProgress }: CallOptions = {},
  ): Promise<Calls[Method][1]> {
    if (this.endReason) throw new CodedError(this.endReason);
    if (signal?.aborted) throw signal.reason;
    const id = ++this.lastId;
    try {
      this.connection.post({ type: "call", id, call: { method, argument } as Call });
    } catch (error) {
      throw new InputError(`the engine takes only plain data: ${messageOf(error)}`);
    }
    const abort = (): void => this.connection.post({ type: "abort", id });
    signal?.addEventListener("abort", abort);
    try {
      return await new Promise((resolve, reject) => {
        this.pending.set(id, { resolve, reject, signal, onProgress } as PendingCall);
        this.updateBusy();
      });
    } finally {
      signal?.removeEventListener("abort", abort);
      this.pending.delete(id);
      this.updateBusy();
    }
  }

  terminate(reason: string | Notice = TERMINATED): void {
    if (this.endReason) return;
    this.endReason = reason;
    this.listeners.clear();
    this.connection.terminate();
    for (const call of this.pending.values()) call.reject(new CodedError(reason));
  }

  private fail(reason: Notice): void {
    if (this.endReason) return;
    this.receive({ type: "line", line: `info string error: ${printable(reason.message)}` });
    this.terminate(reason);
    this.onDeath?.();
  }

  private updateBusy(): void {
    if (!this.endReason) this.connection.setBusy?.(this.pending.size > 0 || this.linesFinished < this.linesSent);
  }

  private receive(message: FromWorker): void {
    if (this.endReason) return;
    const call = "id" in message ? this.pending.get(message.id) : undefined;
    switch (message.type) {
      case "line":
        // A listener may add or remove others.
        for (const listener of [...this.listeners]) if (this.listeners.has(listener)) tell(listener, message.line);
        return;
      case "notice":
        return tell(this.onNotice, message.text);
      case "progress":
        try {
          if (!call?.signal?.aborted) call?.onProgress?.(message.progress as never);
        } catch (error) {
          this.connection.post({ type: "abort", id: message.id });
          call?.reject(error);
        }
        return;
      case "done":
        return call?.resolve(message.result);
      case "failed":
        return call?.reject(message.isBadInput ? new InputError(message.cause) : new CodedError(message.cause));
      case "aborted":
        return call?.reject(call.signal?.aborted ? call.signal.reason : new Error(TERMINATED));
      case "locate":
        return void this.connection
          .locate?.(message.name)
          .catch(noticeOf)
          .then((asset) => this.connection.post({ type: "asset", name: message.name, asset }));
      case "idle":
        this.linesFinished = message.lines;
        return this.updateBusy();
      case "closed":
        return this.terminate();
    }
  }
}
