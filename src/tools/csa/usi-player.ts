// Any USI engine as a player. It cannot be trusted with the clock, or to stay alive.
import { LONGEST_TIME_MS } from "../../base/duration.ts";
import { InputError, quote } from "../../base/errors.ts";
import type { Limits } from "../../engine/limits.ts";
import type { SearchResult } from "../../engine/result.ts";
import type { GameLine } from "../../shogi/game-line.ts";
import { DECLARE_WIN, formatMove, type Move, RESIGN } from "../../shogi/move.ts";
import type { Color } from "../../shogi/pieces.ts";
import { DEFAULT_RULES } from "../../shogi/rules.ts";
import type { Board } from "../../wasm/board.ts";
import { EngineFailure } from "../arena/engine-process.ts";
import type { EngineSpec } from "../arena/engine-spec.ts";
import { legalPart } from "../arena/legal-line.ts";
import { type Answer, UsiEngine } from "../arena/usi-engine.ts";
import { type InfoLine, toCoreScore } from "../arena/usi-replies.ts";
import type { Result } from "./outcome.ts";
import type { Player } from "./player.ts";
import type { Summary } from "./summary.ts";

/** From `stop` to `bestmove`, when the answer is not wanted. */
const STOP_TIMEOUT_MS = 3000;
const LEAST_MOVE_MS = 10;
const GAME_OVER: Partial<Record<Result, string>> = { won: "win", lost: "lose" };

export interface UsiPlayerSettings {
  ponders: boolean;
  marginMs: number;
  warn(line: string): void;
}

interface Search {
  answer: Promise<Answer>;
  best?: InfoLine;
}

/** The words after `go`, and the longest that the move may take, once `withheld` is taken off the player's time. */
export function goArguments({ clock, moveTime = 0 }: Limits, side: Color, withheld: number): [string, number] {
  const [time, increment] = [[...(clock?.time ?? [0, 0])], [...(clock?.increment ?? [0, 0])]];
  let byoyomi = clock?.byoyomi ?? moveTime;
  // USI has byoyomi or an increment, never both.
  if (byoyomi > 0) {
    time[side]! += increment[side]!;
    increment.fill(0);
  }
  const reduce = (amount: number): number => {
    const taken = Math.min(amount, withheld);
    withheld -= taken;
    return Math.floor(amount - taken);
  };
  time[side] = reduce(time[side]!);
  increment[side] = reduce(increment[side]!);
  byoyomi = reduce(byoyomi);
  if (time[side] + increment[side] + byoyomi < LEAST_MOVE_MS) byoyomi = LEAST_MOVE_MS;
  const [black, white] = time.map(Math.floor);
  const extra = byoyomi > 0 || !increment[side] ? `byoyomi ${byoyomi}` : `binc ${increment[0]} winc ${increment[1]}`;
  return [`btime ${black} wtime ${white} ${extra}`, time[side] + increment[side] + byoyomi];
}

export class UsiPlayer implements Player {
  private engine: UsiEngine | undefined;
  private rules = DEFAULT_RULES;
  private search: Search | undefined;
  /** The reply that the running search assumes. */
  private expected: Move | undefined;
  /** Goes up whenever a move is no longer wanted. */
  private turn = 0;

  constructor(
    private readonly spec: EngineSpec,
    private readonly settings: UsiPlayerSettings,
  ) {}

  async prepare({ rules }: Summary): Promise<void> {
    this.rules = rules;
    try {
      await this.newGame();
    } catch (error) {
      throw error instanceof EngineFailure ? new InputError(`${this.spec.name}: ${error.message}`) : error;
    }
  }

  /** An engine that dies is started again, once for each move. After that the game is resigned. */
  async think(board: Board, limits: Limits, startedAt: number): Promise<SearchResult> {
    const { turn, spec, settings } = this;
    const noMove = { bestMove: RESIGN, lines: [], nodes: 0, time: 0, hashfull: 0 };
    for (const next of ["starting it again", "resigning"]) {
      try {
        if (!this.engine?.process.isAlive) await this.newGame();
        if (turn !== this.turn) break;
        const search = await this.searchInTime(board, limits, startedAt);
        return turn === this.turn ? { ...noMove, ...this.readAnswer(board, await search.answer, search.best) } : noMove;
      } catch (error) {
        if (!(error instanceof EngineFailure || error instanceof InputError)) throw error;
        if (turn !== this.turn) break;
        settings.warn(`${spec.name}: ${error.message}; ${next}`);
        await this.close();
      }
    }
    return noMove;
  }

  ponder(board: Board, reply: Move | undefined, limits: Limits): void {
    if (!this.settings.ponders || !this.engine?.process.isAlive || reply === undefined) return;
    if (!board.tryPush(reply)) return;
    const [position, side] = [board.toGameLine(), board.side];
    board.pop();
    this.expected = reply;
    this.begin(position, `ponder ${goArguments(limits, side, this.settings.marginMs)[0]}`);
  }

  async hear(move: Move): Promise<void> {
    if (move !== this.expected) await this.stop();
  }

  async stop(): Promise<void> {
    const { search, engine } = this;
    this.turn++;
    this.search = this.expected = undefined;
    if (!search || !engine) return;
    engine.process.send("stop");
    const timer = setTimeout(() => engine.process.abandon("it did not answer stop"), STOP_TIMEOUT_MS);
    await search.answer.catch(() => undefined);
    clearTimeout(timer);
  }

  finish(result: Result): void {
    this.engine?.process.send(`gameover ${GAME_OVER[result] ?? "draw"}`);
  }

  async close(): Promise<void> {
    this.search = this.expected = undefined;
    await this.engine?.process.close();
  }

  private async newGame(): Promise<void> {
    const { command, folder, options } = this.spec;
    if (!this.engine?.process.isAlive) this.engine = new UsiEngine(command, undefined, folder);
    this.search = this.expected = undefined;
    await this.engine.newGame(options, this.rules, { USI_Ponder: String(this.settings.ponders) });
  }

  private begin(position: GameLine, limits: string): Search {
    const onLine = (line: InfoLine): void => void (line.rank === 1 && (search.best = line));
    const search: Search = { answer: this.engine!.search(position, limits, Infinity, onLine) };
    // A failure while pondering matters only after a hit.
    search.answer.catch(() => undefined);
    return (this.search = search);
  }

  /** An engine that runs into the margin is told to stop. */
  private async searchInTime(board: Board, limits: Limits, startedAt: number): Promise<Search> {
    const { process } = this.engine!;
    const [words, longest] = goArguments(limits, board.side, this.settings.marginMs + performance.now() - startedAt);
    const pondered = this.expected === undefined ? undefined : this.search;
    this.expected = undefined;
    if (pondered) process.send("ponderhit");
    const search = pondered ?? this.begin(board.toGameLine(), words);
    const timer = setTimeout(() => process.send("stop"), Math.min(longest, LONGEST_TIME_MS));
    await search.answer.finally(() => clearTimeout(timer));
    if (this.search === search) this.search = undefined;
    return search;
  }

  private readAnswer(board: Board, { move, ponder = "" }: Answer, best: InfoLine | undefined): Partial<SearchResult> {
    if (move === "resign" || move === "win") return { bestMove: move === "win" ? DECLARE_WIN : RESIGN };
    const [bestMove, ponderMove] = legalPart(board, [move, ponder]);
    if (bestMove === undefined) throw new InputError(`it chose the illegal move ${quote(move)}`);
    if (!best) return { bestMove, ponderMove };
    const moves = best.moves[0] === formatMove(bestMove) ? legalPart(board, best.moves) : [bestMove];
    const line = { moves, score: toCoreScore(best.score), depth: best.depth ?? 0, selectiveDepth: 0 };
    return { bestMove, ponderMove, lines: [{ ...line, bound: "exact" }] };
  }
}
