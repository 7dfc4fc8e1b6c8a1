import { setTimeout as sleep } from "node:timers/promises";
import { printable } from "../../base/text.ts";
import { makeFolder } from "../../node/files.ts";
import { loadCore } from "../../node/platform.ts";
import { COLOR_NAMES, opponent } from "../../shogi/pieces.ts";
import { Board } from "../../wasm/board.ts";
import { Connection, type ConnectionSettings } from "./connection.ts";
import { ServerError } from "./errors.ts";
import { Game } from "./game.ts";
import { agree, awaitOffer, checkCredentials, type Credentials, hidePassword, logIn, logOut } from "./lobby.ts";
import { describeOutcome, type Result } from "./outcome.ts";
import type { Player } from "./player.ts";
import { RecordFile } from "./record-file.ts";
import type { Summary } from "./summary.ts";

export const DEFAULT_RETRIES = 10;
const LONGEST_PAUSE_IN_FIRST_PAUSES = 60;

export interface ClientSettings extends Credentials, Omit<ConnectionSettings, "trace"> {
  /** 0 for no end. */
  games: number;
  /** Where records go. */
  folder: string;
  /** Failures in a row to put up with. By default none until a login has worked, so that a typing error shows at once. */
  retries: number | undefined;
  /** The pause after a failure. It doubles with each further one. */
  firstPauseMs: number;
  sendsScores: boolean;
  tracesProtocol: boolean;
  log(line: string): void;
  warn(line: string): void;
}

/** Plays games on a CSA server, each on a connection of its own. */
export class CsaClient {
  /** `broken` games ended without a result. */
  readonly tally: Record<Result | "broken", number> = { won: 0, lost: 0, drawn: 0, halted: 0, broken: 0 };
  hasLostRecord = false;
  private readonly board: Board;
  private readonly leaving = new AbortController();
  private connection: Connection | undefined;
  private started = 0;
  private failures = 0;
  private hasLoggedIn = false;
  /** From agreeing to a game until its end. */
  private isCommitted = false;

  constructor(
    private readonly player: Player,
    private readonly settings: ClientSettings,
  ) {
    checkCredentials(settings);
    makeFolder(settings.folder);
    this.board = new Board(loadCore());
  }

  /** Throws the last failure when the retries are used up, or when the last game is broken off. */
  async run(): Promise<void> {
    const { signal } = this.leaving;
    while (!this.isDone) {
      try {
        await this.visit();
      } catch (error) {
        if (!(error instanceof ServerError)) throw error;
        if (signal.aborted) return;
        const message = printable(error.message);
        const retries = this.settings.retries ?? (this.hasLoggedIn ? DEFAULT_RETRIES : 0);
        if (this.isDone || this.failures >= retries)
          throw new ServerError(message + (this.failures > 0 ? ` (${this.failures + 1} failures in a row)` : ""));
        const pauseMs = this.settings.firstPauseMs * Math.min(2 ** this.failures++, LONGEST_PAUSE_IN_FIRST_PAUSES);
        this.settings.warn(`${message}; logging in again in ${pauseMs / 1000} s`);
        await sleep(pauseMs, undefined, { signal }).catch(() => undefined);
      }
    }
  }

  /** Starts no more games. Returns whether one is still being played out. */
  leave(): boolean {
    this.leaving.abort();
    if (!this.isCommitted) this.hangUp();
    return this.isCommitted;
  }

  /** Leaves at once, which loses a game in progress. */
  abort(): void {
    this.leaving.abort();
    this.hangUp();
  }

  private get isDone(): boolean {
    return this.leaving.signal.aborted || (this.settings.games > 0 && this.started >= this.settings.games);
  }

  private hangUp(): void {
    if (!this.isCommitted) this.connection?.send("LOGOUT");
    this.connection?.close(new ServerError("interrupted"));
  }

  private log(line: string): void {
    this.settings.log(printable(line));
  }

  private async visit(): Promise<void> {
    const { host, port, user, password, tracesProtocol } = this.settings;
    const trace = (direction: string, line: string): void => this.log(`${direction} ${hidePassword(line, password)}`);
    const connection = new Connection({ ...this.settings, trace: tracesProtocol ? trace : undefined });
    this.connection = connection;
    try {
      await logIn(connection, this.settings);
      this.hasLoggedIn = true;
      this.log(`Logged in to ${host}:${port} as ${user}. Waiting for a game.`);
      const summary = await awaitOffer(connection, this.board);
      connection.expect("the engine", Infinity);
      await this.player.prepare(summary);
      if (this.isDone) return;
      this.isCommitted = true;
      await this.play(connection, summary, await agree(connection, summary));
    } finally {
      this.isCommitted = false;
      if (connection.hasEchoedKeepAlive) this.failures = 0;
      await logOut(connection);
    }
  }

  private async play(connection: Connection, summary: Summary, startedAt: number): Promise<void> {
    const { board, player } = this;
    const { folder, sendsScores, warn } = this.settings;
    const { id, names, ourSide } = summary;
    const name = `Game ${++this.started}`;
    const log = (line: string): void => this.log(line);
    log(`${name}: ${COLOR_NAMES[ourSide]} against ${names[opponent(ourSide)]} (${id})`);
    const record = new RecordFile(folder, summary, warn);
    const savedIn = (): string => (record.hasFailed ? "The record could not be saved" : `Record: ${record.path}`);
    try {
      const outcome = await new Game({ summary, connection, player, board, record, sendsScores, log }).play(startedAt);
      player.finish?.(outcome.result);
      this.tally[outcome.result]++;
      this.failures = 0;
      log(`${name}: ${describeOutcome(outcome)} after ${board.length} moves. ${savedIn()}`);
    } catch (error) {
      this.tally.broken++;
      log(`${name}: broken off after ${board.length} moves. ${savedIn()}`);
      throw error;
    } finally {
      this.hasLostRecord ||= record.hasFailed;
    }
  }
}
