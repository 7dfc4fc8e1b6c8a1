import { messageOf, quote } from "../../base/errors.ts";
import type { SearchResult } from "../../engine/result.ts";
import { formatCsaMove, formatEvaluation, parseCsaMove, parseTimeField } from "../../records/csa-moves.ts";
import { DECLARE_WIN, type Move, RESIGN } from "../../shogi/move.ts";
import type { Board } from "../../wasm/board.ts";
import { GameClock } from "./clock.ts";
import { type Connection, DEADLINE_CHECK_MS, type ServerLine } from "./connection.ts";
import { ServerError } from "./errors.ts";
import { describeOutcome, isReason, type Outcome, parseOutcome, recordEnding } from "./outcome.ts";
import type { Player } from "./player.ts";
import type { RecordFile } from "./record-file.ts";
import type { Summary } from "./summary.ts";

export interface GameParts {
  summary: Summary;
  connection: Connection;
  player: Player;
  /** Not the engine's own, which runs ahead while it ponders. */
  board: Board;
  record: RecordFile;
  sendsScores: boolean;
  log(line: string): void;
}

/** Our move, until the server echoes it. */
interface SentMove {
  result: SearchResult;
  evaluation: string | undefined;
  sentAt: number;
}

/** One game, from START to its result. A move counts once the server has echoed it. */
export class Game {
  private readonly clock: GameClock;
  private sent: SentMove | undefined;
  /** Goes up whenever a running search's answer is no longer wanted. */
  private turn = 0;
  private turnStartedAt = 0;
  /** No more moves can come, only the verdict. */
  private isDecided = false;
  private reason: string | undefined;
  private endingMs: number | undefined;
  private illegalMove: string | undefined;

  constructor(private readonly parts: GameParts) {
    this.clock = new GameClock(parts.summary.times);
  }

  /** However it ends, the record is closed with what was played. */
  async play(startedAt: number): Promise<Outcome> {
    const { summary, board, record, player } = this.parts;
    try {
      board.setSfen(summary.sfen);
      for (const { move, time } of summary.moves) this.apply(move, this.toMilliseconds(time));
      this.clock.start();
      this.beginTurn(startedAt);
      const outcome = await this.follow();
      record.addMove(recordEnding(outcome, summary.ourSide, board.side), this.endingMs);
      record.addComment(`${summary.names[summary.ourSide]}: ${describeOutcome(outcome)}`);
      return outcome;
    } catch (error) {
      const cause =
        error instanceof ServerError && this.illegalMove !== undefined
          ? new ServerError(`the server sent the illegal move ${quote(this.illegalMove)}; then ${error.message}`)
          : error;
      record.addMove("%CHUDAN");
      record.addComment(`broken off: ${messageOf(cause)}`);
      throw cause;
    } finally {
      this.turn++;
      record.close();
      await player.stop();
    }
  }

  private async follow(): Promise<Outcome> {
    for (;;) {
      const line = await this.parts.connection.read();
      const { text } = line;
      const outcome = parseOutcome(text, this.reason);
      if (outcome) return outcome;
      if (isReason(text)) {
        this.reason = text;
        await this.awaitVerdict();
      } else if (/^%(TORYO|KACHI)/.test(text)) {
        this.endingMs ??= this.toMilliseconds(parseTimeField(text));
        await this.awaitVerdict();
      } else if (/^[+-]\d/.test(text) && !this.isDecided) await this.receiveMove(line);
    }
  }

  private async awaitVerdict(): Promise<void> {
    if (this.isDecided) return;
    this.isDecided = true;
    this.turn++;
    this.parts.connection.expect("the result");
    await this.parts.player.stop();
  }

  private async receiveMove({ text, receivedAt }: ServerLine): Promise<void> {
    const { board, player, record, summary, log } = this.parts;
    const moveText = text.split(",")[0]!;
    const move = parseCsaMove(board, moveText);
    if (move === undefined) {
      // A server passes an illegal move on before it rules on it.
      this.illegalMove = moveText;
      record.addComment(`illegal move: ${moveText}`);
      return this.awaitVerdict();
    }
    const { sent } = this;
    const { side, ply } = board;
    const own = sent?.result.bestMove === move ? sent : undefined;
    if (own) this.clock.noteLag(receivedAt - own.sentAt);
    const spentMs = this.toMilliseconds(parseTimeField(text)) ?? receivedAt - this.turnStartedAt;
    this.sent = undefined;
    this.turn++;
    this.apply(move, spentMs, own?.evaluation);
    const times = `${(spentMs / 1000).toFixed(1)} s, ${Math.floor(this.clock.remaining[side] / 1000)} s left`;
    log(`${String(ply).padStart(4)} ${moveText}  ${times}${own?.evaluation ? `  ${own.evaluation}` : ""}`);

    await player.hear(move);
    this.beginTurn(receivedAt);
    if (own) player.ponder(board, own.result.ponderMove, this.clock.limitsFor(summary.ourSide));
  }

  private toMilliseconds(time: number | undefined): number | undefined {
    const { summary, board } = this.parts;
    return time === undefined ? undefined : time * summary.times[board.side].unit;
  }

  private apply(move: Move, spentMs: number | undefined, evaluation?: string): void {
    const { board, record } = this.parts;
    record.addMove(formatCsaMove(board, move), spentMs, evaluation);
    if (spentMs !== undefined) this.clock.charge(board.side, spentMs);
    board.push(move);
  }

  private beginTurn(startedAt: number): void {
    const { board, connection, player, summary } = this.parts;
    const { side } = board;
    const isOurs = side === summary.ourSide;
    this.turnStartedAt = startedAt;
    // A dropped game cannot be resumed, so the server gets as long as it may need to see a flag fall.
    const dueInMs = this.clock.longestWait(side) + DEADLINE_CHECK_MS;
    connection.expect(isOurs ? "our move to be confirmed" : "the opponent's move", dueInMs);
    if (!isOurs) return;
    const { turn } = this;
    player
      .think(board, this.clock.limitsFor(side), startedAt)
      .then((result) => turn === this.turn && this.sendMove(result))
      .catch((error: Error) => connection.close(error));
  }

  private sendMove(result: SearchResult): void {
    const { board, connection, sendsScores } = this.parts;
    const { bestMove, lines } = result;
    if (bestMove === RESIGN || bestMove === DECLARE_WIN)
      return connection.send(bestMove === RESIGN ? "%TORYO" : "%KACHI");
    const evaluation = lines[0] && formatEvaluation(board, lines[0]);
    this.sent = { result, evaluation, sentAt: performance.now() };
    connection.send(formatCsaMove(board, bestMove) + (sendsScores && evaluation ? `,'* ${evaluation}` : ""));
  }
}
