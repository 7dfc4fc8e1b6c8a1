// The worker's end of the library, in Node and in a browser alike.
import { InputError, noticeOf } from "../../base/errors.ts";
import type { Platform } from "../../engine/platform.ts";
import type { BookExtension } from "../../usi/book-extension.ts";
import { TypedCalls } from "./calls.ts";
import type { Call, FromWorker, Start, ToWorker } from "./messages.ts";
import type { MemoryFiles } from "./settings.ts";
import { Turns } from "./turns.ts";

export interface Services {
  platform: Platform;
  books: BookExtension;
}

type Post = (message: FromWorker) => void;

const OUT_OF_TURN: Call["method"][] = ["legalMoves", "bookMoves", "status", "nameMoves"];

function failure(id: number, error: unknown): FromWorker {
  return { type: "failed", id, cause: noticeOf(error), isBadInput: error instanceof InputError };
}

class Server {
  private readonly turns: Turns;
  private readonly calls: TypedCalls;
  /** How to abort each call that is waiting or running. */
  private readonly aborts = new Map<number, () => void>();
  private linesReceived = 0;
  private isWatchingForIdle = false;

  constructor(
    private readonly post: Post,
    { platform, books }: Services,
    files: MemoryFiles,
  ) {
    this.turns = new Turns(platform, (line) => post({ type: "line", line }), [books]);
    this.calls = new TypedCalls(this.turns.session.engine, books, files);
    void this.turns.session.closed.then(() => post({ type: "closed" }));
  }

  receive(message: ToWorker): void {
    if (message.type === "line") this.receiveLine(message.line);
    else if (message.type === "call") this.receiveCall(message.id, message.call);
    else if (message.type === "abort") this.aborts.get(message.id)?.();
    else if (message.type === "close") this.turns.session.engine.stop();
  }

  private receiveLine(line: string): void {
    if (/^\s*quit(\s|$)/.test(line)) for (const abort of [...this.aborts.values()]) abort();
    this.linesReceived++;
    this.turns.send(line);
    if (!this.isWatchingForIdle) this.watchForIdle();
  }

  private watchForIdle(): void {
    const lines = this.linesReceived;
    this.isWatchingForIdle = true;
    this.turns.take(() => {
      this.isWatchingForIdle = false;
      if (lines < this.linesReceived) this.watchForIdle();
      else this.post({ type: "idle", lines });
    });
  }

  private receiveCall(id: number, call: Call): void {
    if (OUT_OF_TURN.includes(call.method)) return void this.run(id, call);
    this.aborts.set(id, () => {
      this.aborts.delete(id);
      this.post({ type: "aborted", id });
    });
    this.turns.take(async () => {
      if (!this.aborts.has(id)) return;
      const { engine } = this.turns.session;
      const { onNotice } = engine;
      engine.onNotice = ({ message }) => this.post({ type: "notice", text: message });
      await this.run(id, call);
      engine.onNotice = onNotice;
    });
  }

  private async run(id: number, call: Call): Promise<void> {
    const controller = new AbortController();
    const { signal } = controller;
    this.aborts.set(id, () => controller.abort());
    try {
      const result = await this.calls.run(call, {
        signal,
        report: (progress) => this.post({ type: "progress", id, progress }),
      });
      this.post({ type: "done", id, result });
    } catch (error) {
      this.post(signal.aborted && error === signal.reason ? { type: "aborted", id } : failure(id, error));
    }
    this.aborts.delete(id);
  }
}

/** Returns the handler for the worker's messages. The first is the `start` call, and no other comes before it is answered. */
export function serveLibrary(
  post: Post,
  open: (start: Start, files: MemoryFiles) => Services | Promise<Services>,
): (message: ToWorker) => void {
  let server: Server | undefined;

  async function begin(id: number, start: Start): Promise<void> {
    const files: MemoryFiles = new Map();
    try {
      server = new Server(post, await open(start, files), files);
      server.receive({ type: "call", id, call: { method: "start", argument: start } });
    } catch (error) {
      post(failure(id, error));
    }
  }

  return (message) => {
    if (message.type === "call" && message.call.method === "start") void begin(message.id, message.call.argument);
    else server?.receive(message);
  };
}
