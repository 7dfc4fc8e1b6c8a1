import { connect, type Socket } from "node:net";
import { ServerError } from "./errors.ts";

/** The protocol's longest lines, with a game id or a comment, have a few hundred characters. */
export const MAX_LINE_LENGTH = 16_384;
/** shogi-server looks at a player's deadlines only when that player has sent a line, or been silent for this long. */
export const DEADLINE_CHECK_MS = 60_000;
const LONGEST_TIMER_MS = 2 ** 31 - 1;

const NETWORK_FAULTS: Record<string, string> = {
  ECONNREFUSED: "the connection was refused",
  ECONNRESET: "the connection was reset",
  EPIPE: "the connection was reset",
  ENOTFOUND: "there is no such host",
  EAI_AGAIN: "the host name cannot be looked up",
  ETIMEDOUT: "the connection timed out",
  EHOSTUNREACH: "the host cannot be reached",
  ENETUNREACH: "the network cannot be reached",
};

export interface ConnectionSettings {
  host: string;
  port: number;
  /** How long an answer that is due may take. */
  timeoutMs: number;
  /** An empty line is sent after this long without sending. 0 for never. */
  keepAliveMs: number;
  /** Sees each line: `>` to the server, `<` from it. */
  trace?: ((direction: ">" | "<", line: string) => void) | undefined;
}

export interface ServerLine {
  text: string;
  /** A `performance.now()`. */
  receivedAt: number;
}

/** Lines to and from a server. Once it fails, `read` gives what had arrived and then throws the cause. */
export class Connection {
  /** Whether the server has returned a keep-alive, and so has been well for some time. */
  hasEchoedKeepAlive = false;
  private readonly socket: Socket;
  private readonly unread: ServerLine[] = [];
  private partial = "";
  private failure: Error | undefined;
  private wake: (() => void) | undefined;
  private deadline: NodeJS.Timeout | undefined;
  private keepAlive: NodeJS.Timeout | undefined;
  private echoDeadline: NodeJS.Timeout | undefined;

  constructor(private readonly settings: ConnectionSettings) {
    const { host, port } = settings;
    this.socket = connect({ host, port, noDelay: true, keepAlive: true, keepAliveInitialDelay: 60_000 })
      .setEncoding("utf8")
      .on("data", (chunk: string) => this.receive(chunk))
      .on("error", ({ code = "", message }: NodeJS.ErrnoException) =>
        this.close(new ServerError(`${host}:${port}: ${NETWORK_FAULTS[code] ?? (message || code)}`)),
      )
      .on("end", () => {
        if (this.partial !== "") this.receive("\n");
        this.close(new ServerError("the server closed the connection"));
      });
  }

  /** `shownAs` stands for the line in the trace. */
  send(line: string, shownAs = line): void {
    if (this.failure) return;
    this.settings.trace?.(">", shownAs);
    this.socket.write(`${line}\n`);
    clearTimeout(this.keepAlive);
    if (this.settings.keepAliveMs > 0) this.keepAlive = setTimeout(() => this.ping(), this.settings.keepAliveMs);
  }

  /** The next line that is not empty. */
  async read(): Promise<ServerLine> {
    for (;;) {
      const line = this.unread.shift();
      if (line) return line;
      if (this.failure) throw this.failure;
      await new Promise<void>((resolve) => (this.wake = resolve));
    }
  }

  /**
   * Fails the connection unless this is called again within `dueInMs` plus the timeout. Other traffic does not put that
   * off. If `dueInMs` is Infinity, the server must answer keep-alives instead.
   */
  expect(what: string, dueInMs = 0): void {
    clearTimeout(this.deadline);
    this.deadline = undefined;
    this.forgetPing();
    const waitMs = dueInMs + this.settings.timeoutMs;
    if (!this.failure && waitMs <= LONGEST_TIMER_MS) this.deadline = this.failAfter(waitMs, what);
  }

  /** Only the first cause counts. */
  close(cause: Error = new ServerError("the connection is closed")): void {
    this.failure ??= cause;
    for (const timer of [this.deadline, this.keepAlive, this.echoDeadline]) clearTimeout(timer);
    this.socket.destroy();
    this.wake?.();
  }

  private failAfter(waitMs: number, what: string): NodeJS.Timeout {
    const message = `the server is silent: waited ${Math.round(waitMs / 100) / 10} s for ${what}`;
    return setTimeout(() => this.close(new ServerError(message)), waitMs);
  }

  private ping(): void {
    this.send("");
    if (!this.deadline) this.echoDeadline ??= this.failAfter(this.settings.timeoutMs, "an answer to a keep-alive");
  }

  private forgetPing(): void {
    clearTimeout(this.echoDeadline);
    this.echoDeadline = undefined;
  }

  private receive(chunk: string): void {
    const receivedAt = performance.now();
    if (this.echoDeadline) this.hasEchoedKeepAlive = true;
    this.forgetPing();
    const pieces = (this.partial + chunk).split("\n");
    for (const [index, piece] of pieces.entries()) {
      if (piece.length > MAX_LINE_LENGTH)
        return this.close(new ServerError(`the server sent a line of more than ${MAX_LINE_LENGTH} characters`));
      if (index === pieces.length - 1) break;
      const text = piece.trim();
      this.settings.trace?.("<", text);
      if (text !== "") this.unread.push({ text, receivedAt });
    }
    this.partial = pieces.at(-1)!;
    this.wake?.();
  }
}
