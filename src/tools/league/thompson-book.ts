// The league's openings: a book that grows from its games, and is walked by Thompson sampling.
import { Book } from "../../engine/book/book.ts";
import { byCountThenValue } from "../../engine/book/entry.ts";
import type { Board } from "../../wasm/board.ts";
import type { GameLine } from "../../shogi/game-line.ts";
import { type Move, NO_MOVE, parseMove } from "../../shogi/move.ts";
import { gaussian, pick, type Random } from "../../base/random.ts";
import { parseSfen, START_SFEN } from "../../shogi/sfen.ts";
import { type GameRecord, SIDES } from "../arena/game.ts";

const NEW_POSITIONS_PER_GAME = 4;
/** A move that was tried once says nothing. */
const MIN_EXPORTED_GAMES = 2;
/** Turns log-odds of winning into centipawns. */
const CENTIPAWNS_PER_LOGIT = 600;

/** For the side that plays the move. A draw is half of each. */
interface Arm {
  wins: number;
  losses: number;
}

/** Marsaglia and Tsang's method, for a shape of at least 1. */
function sampleGamma(shape: number, random: Random): number {
  const d = shape - 1 / 3;
  while (true) {
    const x = gaussian(random);
    const v = (1 + x / Math.sqrt(9 * d)) ** 3;
    if (v > 0 && Math.log(random()) < (x * x) / 2 + d * (1 - v + Math.log(v))) return d * v;
  }
}

/** A win rate from the Beta posterior of a uniform prior. */
export function sampleWinRate({ wins, losses }: Arm, random: Random): number {
  const won = sampleGamma(wins + 1, random);
  return won / (won + sampleGamma(losses + 1, random));
}

export class ThompsonBook {
  private readonly positions = new Map<bigint, { sfen: string; arms: Map<Move, Arm> }>();

  /** It holds moves of the first `plies` plies. */
  constructor(
    private readonly board: Board,
    private readonly plies: number,
  ) {}

  /** Credits the game's result to its moves, as far as the book goes and a little further. */
  learn({ opening, moves, winner }: Pick<GameRecord, "opening" | "moves" | "winner">): void {
    const { board, positions } = this;
    board.setSfen(opening.sfen);
    const credited = new Set<Arm>();
    const room = positions.size + NEW_POSITIONS_PER_GAME;
    for (const text of [...opening.moves, ...moves].slice(0, this.plies)) {
      const { key, side } = board;
      if (!positions.has(key) && positions.size === room) return;
      if (!positions.has(key)) positions.set(key, { sfen: board.sfen, arms: new Map() });
      const move = parseMove(text) ?? NO_MOVE;
      if (!board.tryPush(move)) return;
      const { arms } = positions.get(key)!;
      const arm = arms.get(move) ?? { wins: 0, losses: 0 };
      arms.set(move, arm);
      if (credited.has(arm)) continue;
      credited.add(arm);
      const points = winner === null ? 0.5 : Number(winner === SIDES[side]);
      arm.wins += points;
      arm.losses += 1 - points;
    }
  }

  /** A line that ends in a move which the book lacks, since engines at fixed nodes would otherwise repeat a game. */
  draw(random: Random): GameLine {
    const { board } = this;
    board.setSfen(START_SFEN);
    for (let isKnown = true; isKnown;) {
      const arms = (board.length < this.plies && this.positions.get(board.key)?.arms) || new Map<Move, Arm>();
      // All untried moves together are one arm with no results.
      let move = this.novelty(random, arms);
      let best = move === undefined ? -1 : random();
      for (const [known, arm] of arms) {
        const rate = sampleWinRate(arm, random);
        if (rate > best) [move, best] = [known, rate];
      }
      if (move === undefined) break;
      isKnown = arms.has(move);
      board.push(move);
    }
    return board.toGameLine();
  }

  /** Lines to `count` different positions. A line whose position is taken goes on with random moves. */
  drawDistinct(count: number, random: Random): GameLine[] {
    const { board } = this;
    const lines = new Map<bigint, GameLine>();
    while (lines.size < count) {
      this.draw(random);
      for (let move; lines.has(board.key) && (move = this.novelty(random)) !== undefined;) board.push(move);
      if (board.hasLegalMove()) lines.set(board.key, board.toGameLine());
    }
    return [...lines.values()];
  }

  /** A move's value is its win rate in centipawns, and its count the number of its games. */
  toBook(): Book {
    const book = new Book();
    for (const { sfen, arms } of this.positions.values()) {
      const moves = [...arms].map(([move, { wins, losses }]) => {
        const value = Math.round(CENTIPAWNS_PER_LOGIT * Math.log((wins + 1) / (losses + 1)));
        return { move, reply: NO_MOVE, value, depth: 0, count: wins + losses };
      });
      for (const move of moves.sort(byCountThenValue))
        if (move.count >= MIN_EXPORTED_GAMES) book.addMove(book.addPosition(parseSfen(sfen)), move);
    }
    return book;
  }

  /** A random move that is not among `known` and loses no material at once. */
  private novelty(random: Random, known?: ReadonlyMap<Move, Arm>): Move | undefined {
    const { board } = this;
    const moves = board.legalMoves("useful").filter((move) => !known?.has(move) && board.exchangeGains(move));
    return pick(moves, random);
  }
}
