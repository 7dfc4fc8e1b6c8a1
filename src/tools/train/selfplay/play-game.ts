import { pick, type Random } from "../../../base/random.ts";
import { type GameLine, MAX_GAME_PLIES } from "../../../shogi/game-line.ts";
import type { Move } from "../../../shogi/move.ts";
import { BLACK, type Color, opponent } from "../../../shogi/pieces.ts";
import { fromCentipawns, isMateScore, type Score } from "../../../shogi/score.ts";
import type { Board } from "../../../wasm/board.ts";
import { findEnding } from "../../../wasm/ending.ts";
import type { LocalSearch } from "../../../wasm/local-search.ts";
import { type StoredGame, UNSCORED } from "../data/game.ts";

export interface PlaySettings {
  /** At least one of the two limits is set. */
  nodes?: number | undefined;
  depth?: number | undefined;
  /** Up to this many random moves follow the start, and at least half as many. */
  randomPlies: number;
  /** The share of later moves that are random. */
  randomRate: number;
  /** A game ends once both sides have seen this lead for a while; 0 plays it out. */
  resignCentipawns: number;
  /** A game of this length is drawn. */
  maxPlies: number;
}

const RESIGN_PLIES = 6;

/** One that loses no material at once, if there is one. */
function randomMove(board: Board, random: Random): Move {
  const moves = board.legalMoves("useful");
  const safe = moves.filter((move) => board.exchangeGains(move));
  return pick(safe.length > 0 ? safe : moves, random)!;
}

/** Whether the side that has just moved has led by `margin` (or trailed, if `sign` is −1) for the last plies. */
function hasLed(scores: Score[], margin: Score, sign: number): boolean {
  const last = scores.slice(-RESIGN_PLIES).reverse();
  return (
    last.length === RESIGN_PLIES &&
    last.every((score, age) => score !== UNSCORED && score * (age % 2 ? -sign : sign) >= margin)
  );
}

/** The game depends only on the arguments' values: earlier searches are forgotten. */
export function playGame(
  board: Board,
  search: LocalSearch,
  start: GameLine,
  settings: PlaySettings,
  random: Random,
): StoredGame {
  const { sfen } = board.setGame(start).toGameLine();
  search.clear();
  const scores: Score[] = board.moves.map(() => UNSCORED);
  const finish = (winner: Color | undefined): StoredGame => {
    return { sfen, moves: board.moves, scores, result: winner === undefined ? 0 : winner === BLACK ? 1 : -1 };
  };
  const randomUntil = board.length + Math.round((settings.randomPlies * (1 + random())) / 2);
  const lastPly = Math.min(board.length + settings.maxPlies, MAX_GAME_PLIES);
  const margin = fromCentipawns(settings.resignCentipawns) || Infinity;

  while (true) {
    const ending = findEnding(board, search.rules);
    if (ending) return finish(ending.winner);
    if (board.enteringKingWin(search.rules.enteringKing) !== undefined) return finish(board.side);
    if (hasLed(scores, margin, 1)) return finish(opponent(board.side));
    if (hasLed(scores, margin, -1)) return finish(board.side);
    if (board.length >= lastPly) return finish(undefined);

    const isMateNear = scores.at(-1) !== UNSCORED && isMateScore(scores.at(-1) ?? 0);
    const isRandom = board.length < randomUntil || (random() < settings.randomRate && !isMateNear);
    const line = isRandom ? undefined : search.search(board, { nodes: settings.nodes, depth: settings.depth }).lines[0];
    scores.push(line?.score ?? UNSCORED);
    board.push(line?.moves[0] ?? randomMove(board, random));
  }
}
