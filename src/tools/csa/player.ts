import type { Board } from "../../wasm/board.ts";
import { formatMove, type Move } from "../../shogi/move.ts";
import type { Engine } from "../../engine/engine.ts";
import type { Limits } from "../../engine/limits.ts";
import { OPTIONS } from "../../engine/options.ts";
import type { SearchResult } from "../../engine/result.ts";
import type { Result } from "./outcome.ts";
import type { Summary } from "./summary.ts";

/** An engine in one game: it thinks on its own turns, and ponders on the opponent's. */
export interface Player {
  prepare(summary: Summary): Promise<void>;
  /** No other search may be running, unless it ponders on the last move of `board`: see `hear`. */
  think(board: Board, limits: Limits, startedAt: number): Promise<SearchResult>;
  ponder(board: Board, reply: Move | undefined, limits: Limits): void;
  /** Takes note of a move that was played: the search goes on only if it assumed that move. */
  hear(move: Move): Promise<void>;
  stop(): Promise<void>;
  finish?(result: Result): void;
}

/** Tsubame, in this process. */
export class OwnPlayer implements Player {
  private search: Promise<SearchResult> | undefined;
  /** The reply that the running search assumes. */
  private expected: Move | undefined;

  constructor(private readonly engine: Engine) {}

  /** The game's rules become defaults, so an option that the user has set still wins. */
  async prepare({ rules, times, ourSide }: Summary): Promise<void> {
    const { options } = this.engine;
    options.preset(OPTIONS.maxMovesToDraw.name, Math.min(rules.maxMoves, OPTIONS.maxMovesToDraw.max));
    options.preset(OPTIONS.enteringKingRule.name, rules.enteringKing);
    // Where whole seconds are charged, the rest of a second is free.
    options.preset(OPTIONS.roundUpToFullSecond.name, times[ourSide].unit === 1000);
    await this.engine.prepare();
    this.engine.newGame();
  }

  think(board: Board, limits: Limits, startedAt: number): Promise<SearchResult> {
    if (this.search && this.expected !== undefined) this.engine.ponderhit(limits.clock);
    else {
      this.engine.setPosition(board.toGameLine());
      this.search = this.engine.go(limits, undefined, startedAt);
    }
    this.expected = undefined;
    return this.search;
  }

  ponder(board: Board, reply: Move | undefined, limits: Limits): void {
    if (!this.engine.options.get(OPTIONS.ponder) || reply === undefined || !board.isLegal(reply)) return;
    const { sfen, moves } = board.toGameLine();
    this.engine.setPosition({ sfen, moves: [...moves, formatMove(reply)] });
    this.expected = reply;
    this.search = this.engine.go({ ...limits, ponder: true });
    // A failure matters only after a ponder hit, when `think` hands it on.
    this.search.catch(() => undefined);
  }

  async hear(move: Move): Promise<void> {
    if (move !== this.expected) await this.stop();
  }

  async stop(): Promise<void> {
    this.engine.stop();
    await this.search?.catch(() => undefined);
    this.search = this.expected = undefined;
  }
}
