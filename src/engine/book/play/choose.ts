import type { Board } from "../../../wasm/board.ts";
import { formatMove, type Move, NO_MOVE } from "../../../shogi/move.ts";
import { BLACK, type Color } from "../../../shogi/pieces.ts";
import { pick, pickWeighted, type Random } from "../../../base/random.ts";
import { fromCentipawns, MATE, type Score } from "../../../shogi/score.ts";
import type { OptionSet, SpinOption } from "../../option-set.ts";
import type { SearchResult } from "../../result.ts";
import type { BookLookup, BookMove } from "../entry.ts";
import { BOOK_OPTIONS, UNSET } from "./options.ts";
import { probeBooks, shareOf, totalCount } from "./probe.ts";

const NARROW_SHARE = 0.1;

/** A score that is shown as exactly `value` centipawns. Not every value has a whole score, so it may be a fraction. */
function scoreShownAs(value: number): Score {
  const limited = Math.max(-MATE, Math.min(value, MATE));
  return fromCentipawns(limited * 100 + Math.sign(limited) * 10) / 100;
}

/** One choice of a book move, by YaneuraOu's rules. The board is left as it was found. */
export class BookChoice {
  constructor(
    private readonly books: readonly BookLookup[],
    private readonly board: Board,
    private readonly options: OptionSet,
    private readonly notify: (message: string) => void,
    private readonly random: Random,
  ) {}

  /** The answer has a line for each of the position's moves, the chosen one first. */
  answer(): SearchResult | undefined {
    const { board, options, random } = this;
    if (board.ply > options.get(BOOK_OPTIONS.lastPly) || random() * 100 < options.get(BOOK_OPTIONS.ignoreRate))
      return undefined;
    const { moves, illegal } = probeBooks(this.books, board, options.get(BOOK_OPTIONS.flipped));
    if (illegal.length > 0) this.notify(`illegal here, and left out: ${illegal.map(formatMove).join(" ")}`);
    if (moves.length === 0) return undefined;
    const playable = this.filter(moves, board.side);
    if (typeof playable === "string") {
      this.notify(`no move of this position is played, because ${playable}`);
      return undefined;
    }
    const chosen = options.get(BOOK_OPTIONS.considersCount) ? this.pickByCount(playable) : pick(playable, random)!;
    const lines = [chosen, ...moves.filter((entry) => entry !== chosen)].map((entry) => ({
      moves: this.lineOf(entry),
      score: scoreShownAs(entry.value),
      bound: "exact" as const,
      depth: entry.depth,
      selectiveDepth: 0,
      // A book without counts gives each move a count of 1, and its shares would say nothing.
      share: moves.some(({ count }) => count > 1) ? shareOf(entry, moves) : undefined,
    }));
    return { bestMove: chosen.move, ponderMove: this.ponderMoveOf(chosen), lines, nodes: 0, time: 0, hashfull: 0 };
  }

  /** The moves that pass the options, or why none does. */
  private filter(moves: BookMove[], side: Color): BookMove[] | string {
    const { options } = this;
    const bySide = (black: SpinOption, white: SpinOption, both?: SpinOption): SpinOption => {
      const own = side === BLACK ? black : white;
      return both && options.get(own) === UNSET ? both : own;
    };
    const depthLimit = bySide(BOOK_OPTIONS.blackDepthLimit, BOOK_OPTIONS.whiteDepthLimit, BOOK_OPTIONS.depthLimit);
    const evalDiff = bySide(BOOK_OPTIONS.blackEvalDiff, BOOK_OPTIONS.whiteEvalDiff, BOOK_OPTIONS.evalDiff);
    const evalLimit = bySide(BOOK_OPTIONS.blackEvalLimit, BOOK_OPTIONS.whiteEvalLimit);

    const narrows = options.get(BOOK_OPTIONS.narrow) && totalCount(moves) > 0;
    const common = narrows ? moves.filter((entry) => shareOf(entry, moves) >= NARROW_SHARE) : moves;
    const [first] = common;
    if (!first) return "none has the 10% of the count that NarrowBook asks for";
    if (first.depth < options.get(depthLimit))
      return `its depth of ${first.depth} is below ${depthLimit.name} (${options.get(depthLimit)})`;
    const lowest = Math.max(first.value - options.get(evalDiff), options.get(evalLimit));
    const kept = common.filter(({ value }) => value >= lowest);
    return kept.length > 0 ? kept : `every value is below ${evalLimit.name} (${options.get(evalLimit)})`;
  }

  private pickByCount(moves: BookMove[]): BookMove {
    const shares = moves.map((entry) => shareOf(entry, moves));
    return moves[pickWeighted(shares, this.random)]!;
  }

  private movesHere(): BookMove[] {
    return probeBooks(this.books, this.board, this.options.get(BOOK_OPTIONS.flipped)).moves;
  }

  /** It goes on with moves at least as good as their position's first, and stops at a repetition. */
  private lineOf(first: BookMove): Move[] {
    const { board } = this;
    const length = this.options.get(BOOK_OPTIONS.pvMoves);
    const seen = new Set([board.key]);
    const line: Move[] = [];
    try {
      for (let entry = first; ;) {
        board.push(entry.move);
        line.push(entry.move);
        if (line.length === length || seen.has(board.key)) return line;
        seen.add(board.key);
        const moves = this.movesHere();
        if (moves.length === 0)
          return entry.reply !== NO_MOVE && board.isLegal(entry.reply) ? [...line, entry.reply] : line;
        entry = this.pickByCount(moves.filter(({ value }) => value >= moves[0]!.value));
      }
    } finally {
      board.pop(line.length);
    }
  }

  private ponderMoveOf({ move, reply }: BookMove): Move | undefined {
    this.board.push(move);
    try {
      if (reply === NO_MOVE) return this.movesHere()[0]?.move;
      return this.board.isLegal(reply) ? reply : undefined;
    } finally {
      this.board.pop();
    }
  }
}
