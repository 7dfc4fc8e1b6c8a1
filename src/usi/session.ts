import { InputError, messageOf } from "../base/errors.ts";
import { Engine } from "../engine/engine.ts";
import { OPTIONS } from "../engine/options.ts";
import type { Platform } from "../engine/platform.ts";
import { type Command, type CommandContext, type CommandHandler, parseCommand, type UsiExtension } from "./command.ts";
import { DebugLog } from "./debug-log.ts";
import { EXTRA_COMMANDS, shortSetOption } from "./extra-commands.ts";
import { formatNotice } from "./format.ts";
import { parseLimits } from "./parse-go.ts";
import { STANDARD_COMMANDS } from "./standard-commands.ts";

/** Far above the 60,000 or so of the longest game. */
export const MAX_LINE_LENGTH = 1_000_000;
/** Lines this close together were sent at once. */
const SAME_BURST_MS = 50;
/** What is left of an `isready` that was answered during a search. No input can name it. */
const ANSWERED_ISREADY = "isready answered";

/**
 * A USI conversation. Commands run in order. While a search runs, `stop`, `gameover`, `ponderhit`, `isready` and `quit`
 * act at once and the rest wait.
 */
export class UsiSession {
  readonly engine: Engine;
  /** Resolves when the engine has been closed, after `quit` or the end of input. */
  readonly closed: Promise<void>;
  private readonly handlers: Map<string, CommandHandler>;
  private readonly context: CommandContext;
  private readonly log: DebugLog;
  private queue: Command[] = [];
  private running: Command | undefined;
  private isCancelled = false;
  private hasInputEnded = false;
  private isGameOver = false;
  private markClosed: (() => void) | undefined;

  constructor(platform: Platform, write: (line: string) => void, extensions: readonly UsiExtension[] = []) {
    const send = (line: string): void => {
      this.log.record("<", line);
      write(line);
    };
    const notify = (text: string): void => send(formatNotice(text));
    this.engine = new Engine(platform, extensions);
    this.engine.onNotice = ({ message }) => notify(message);
    this.log = new DebugLog(platform, notify);
    this.context = { engine: this.engine, send, notify, isCancelled: () => this.isCancelled };
    this.closed = new Promise((resolve) => (this.markClosed = resolve));
    const ownCommands: Record<string, CommandHandler> = {
      isready: () => this.becomeReady(),
      [ANSWERED_ISREADY]: () => this.engine.prepare(),
      gameover: () => void (this.isGameOver = true),
      quit: () => this.quit(),
      // With no search to act on, these have nothing to do.
      stop: () => undefined,
      ponderhit: () => undefined,
    };
    const tables = [
      STANDARD_COMMANDS,
      EXTRA_COMMANDS,
      ownCommands,
      ...extensions.map((extension) => extension.commands ?? {}),
    ];
    this.handlers = new Map(tables.flatMap((table) => Object.entries(table)));
  }

  /** Takes one line, without its newline. */
  receive(line: string): void {
    if (this.hasInputEnded) return;
    if (line.length > MAX_LINE_LENGTH) {
      this.context.notify(`error: a line is longer than the limit of ${MAX_LINE_LENGTH} characters`);
      // The position that it meant to set must not be mistaken for the one before it.
      if (/^\s*position\s/.test(line)) this.receive("position");
      return;
    }
    const command = parseCommand(line);
    if (!command) return;
    this.log.record(">", line.trim());
    this.queue.push(command);
    if (this.running) this.interrupt();
    else void this.drain();
  }

  /** What is queued still runs. A finite search finishes, and an endless one is stopped. */
  endInput(): void {
    this.hasInputEnded = true;
    if (this.running) this.interrupt();
    else void this.drain();
  }

  private async drain(): Promise<void> {
    let busyUntil = 0;
    while ((this.running = this.queue.shift())) {
      const command = { ...this.running, receivedAt: Math.max(this.running.receivedAt, busyUntil) };
      this.isCancelled = false;
      const done = this.execute(command);
      this.interrupt();
      await done;
      // A `go` that waited behind other work has not been on the clock meanwhile.
      if (command.name !== "position" && command.name !== "usinewgame") busyUntil = performance.now();
    }
    if (!this.hasInputEnded || !this.markClosed) return;
    this.engine.close();
    this.log.use("");
    this.markClosed();
    this.markClosed = undefined;
  }

  private async execute(command: Command): Promise<void> {
    const handler =
      this.handlers.get(`${command.name} ${command.args[0]}`) ?? this.handlers.get(command.name) ?? shortSetOption;
    try {
      await handler(command, this.context);
    } catch (error) {
      this.context.notify(`${error instanceof InputError ? "error" : "internal error"}: ${messageOf(error)}`);
    }
    this.log.use(this.engine.options.get(OPTIONS.writeDebugLog));
  }

  private get isSearching(): boolean {
    return this.running?.name === "go" && this.engine.current !== undefined;
  }

  /** Applies the queued commands that may not wait for the running one. */
  private interrupt(): void {
    if (this.isSearching) return this.interruptSearch();
    // Perft, bench and the like end early only for a command that was sent later, so a piped `quit` waits.
    const isUrgent = ({ name, receivedAt }: Command): boolean =>
      (name === "stop" || name === "quit") && receivedAt - this.running!.receivedAt >= SAME_BURST_MS;
    if (!this.queue.some(isUrgent)) return;
    this.isCancelled = true;
    this.engine.stop();
  }

  private interruptSearch(): void {
    const thinking = this.engine.current!;
    let isBehindAnotherSearch = false;
    this.queue = this.queue.filter((command) => {
      const { name, args } = command;
      // A stopped search ends in a moment, and what follows belongs to the time after it.
      if (thinking.isStopped) return true;
      if (name === "go") isBehindAnotherSearch = true;
      else if (name === "isready") {
        this.context.send("readyok");
        command.name = ANSWERED_ISREADY;
      } else if (name === "ponderhit" && thinking.isPondering) {
        thinking.ponderhit(parseLimits(args, (fault) => this.context.notify(`error: ponderhit: ${fault}`)).clock);
        return false;
      } else if (name === "stop" || name === "gameover" || name === "quit") {
        // A finite search did not need this `stop`, so the one queued before it may.
        const isSpent = name === "stop" && (thinking.isHeld || !isBehindAnotherSearch);
        thinking.stop();
        return !isSpent;
      }
      return true;
    });
    if (this.hasInputEnded && thinking.isHeld) thinking.stop();
  }

  private async becomeReady(): Promise<void> {
    try {
      await this.engine.prepare();
      // Clearing now leaves `usinewgame`, which is on the clock, nothing to do.
      if (this.isGameOver) this.engine.newGame();
      this.isGameOver = false;
    } finally {
      this.context.send("readyok");
    }
  }

  private quit(): void {
    this.queue = [];
    this.hasInputEnded = true;
  }
}
