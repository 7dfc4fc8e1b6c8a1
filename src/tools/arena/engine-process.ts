import type { ChildProcessWithoutNullStreams } from "node:child_process";
import { statSync } from "node:fs";
import { resolve } from "node:path";
import { quote } from "../../base/errors.ts";
import { fileError } from "../../node/files.ts";
import { splitLines } from "../../node/line-splitter.ts";
import { killChild, startChild } from "./children.ts";
import { splitCommand } from "./engine-spec.ts";

const MAX_LINE_LENGTH = 2 ** 16;
/** For one request. A long search with MultiPV 600 prints a tenth of this. */
const MAX_OUTPUT_MEGABYTES = 32;
const QUIT_TIMEOUT_MS = 1000;
const LONGEST_TIMER_MS = 2 ** 31 - 1;

/** The engine misbehaved, and its process has been ended. */
export class EngineFailure extends Error {
  constructor(
    readonly reason: "crash" | "hang" | "flood",
    message: string,
  ) {
    super(message);
  }
}

interface Request {
  onLine(line: string): void;
  onFailure(error: Error): void;
}

export function isFile(path: string): boolean {
  try {
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

/** With a working `folder`, a program's path may start from there or from the current folder. */
export function programAndArguments(command: string, folder?: string): [string, ...string[]] {
  const find = (path: string): string | undefined =>
    (folder === undefined ? [path] : [resolve(folder, path), resolve(path)]).find(isFile);
  // A path with spaces needs no second pair of quotes when it has no arguments.
  const whole = /[/\\]/.test(command) && find(command);
  const [program, ...args] = whole ? [whole] : splitCommand(command);
  return [find(program) ?? program, ...args];
}

/** Lines to and from a program that cannot be trusted to answer, to stop talking or to stay alive. */
export class EngineProcess {
  private readonly child: ChildProcessWithoutNullStreams;
  private readonly ended: Promise<void>;
  private request: Request | undefined;
  private failure: Error | undefined;
  private outputLength = 0;
  private lastWords = "";

  constructor(command: string, folder?: string) {
    const [program, ...args] = programAndArguments(command, folder);
    this.child = startChild(program, args, folder);
    this.child.stdin.on("error", () => undefined);
    this.listen(this.child.stdout, (line) => {
      if (/^(info string|error)/i.test(line)) this.lastWords = line;
      this.request?.onLine(line);
    });
    let hasSeenError = false;
    this.listen(this.child.stderr, (line) => {
      // A stack trace follows the line that names the cause.
      const isError = /error/i.test(line);
      if (isError || !hasSeenError) this.lastWords = line;
      hasSeenError ||= isError;
    });
    this.child.on("error", (error) => this.fail(fileError("start", program, error)));
    this.ended = new Promise((resolve) => {
      this.child.on("close", (code, signal) => {
        const words = this.lastWords && ` after ${quote(this.lastWords, 200)}`;
        this.fail(new EngineFailure("crash", `it ended with ${signal ?? `exit code ${code}`}${words}`));
        resolve();
      });
    });
  }

  get pid(): number | undefined {
    return this.child.pid;
  }

  get isAlive(): boolean {
    return this.failure === undefined;
  }

  send(line: string): void {
    if (this.isAlive) this.child.stdin.write(`${line}\n`);
  }

  /** Sends `command`, and passes each line to `read` until that returns a value. Lines that nobody waits for are dropped. */
  ask<T>(command: string, timeout: number, read: (line: string) => T | undefined): Promise<T> {
    return new Promise((resolve, reject) => {
      if (this.failure) return reject(this.failure);
      const giveUp = (): void => {
        if (this.request !== request) return;
        this.fail(new EngineFailure("hang", `it did not answer ${quote(command)} in ${Math.round(timeout)} ms`));
      };
      // Timers run before input is read, so an answer that is already in the pipe gets its turn first.
      const timer = setTimeout(() => setImmediate(giveUp), Math.min(timeout, LONGEST_TIMER_MS));
      const finish = (): void => {
        clearTimeout(timer);
        this.request = undefined;
      };
      const request: Request = {
        onLine(line) {
          const answer = read(line);
          if (answer === undefined) return;
          finish();
          resolve(answer);
        },
        onFailure(error) {
          finish();
          reject(error);
        },
      };
      this.request = request;
      this.outputLength = 0;
      this.send(command);
    });
  }

  /** For an engine that has not answered in time. A request in progress is rejected. */
  abandon(cause: string): void {
    this.fail(new EngineFailure("hang", cause));
  }

  /** Asks it to quit, and kills it if it does not. A request in progress is rejected. */
  async close(): Promise<void> {
    this.send("quit");
    this.child.stdin.end();
    this.failure ??= new Error("the engine was closed");
    this.request?.onFailure(this.failure);
    const timer = setTimeout(() => this.kill(), QUIT_TIMEOUT_MS);
    await this.ended;
    clearTimeout(timer);
  }

  private listen(stream: NodeJS.ReadableStream, onLine: (line: string) => void): void {
    const feed = splitLines(MAX_LINE_LENGTH, (line) => onLine(line.trim()));
    stream.setEncoding("utf8").on("data", (chunk: string) => {
      this.outputLength += chunk.length;
      if (this.outputLength <= MAX_OUTPUT_MEGABYTES * 2 ** 20) feed(chunk);
      else this.fail(new EngineFailure("flood", `it printed more than ${MAX_OUTPUT_MEGABYTES} MB for one command`));
    });
  }

  private fail(error: Error): void {
    this.failure ??= error;
    this.kill();
    this.request?.onFailure(this.failure);
  }

  private kill(): void {
    killChild(this.child);
    this.child.stdout.destroy();
    this.child.stderr.destroy();
  }
}
