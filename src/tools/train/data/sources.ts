// Every format as a stream of games, so that each data tool is written once. A record is a game of one move.
import type { Board } from "../../../wasm/board.ts";
import { BLACK } from "../../../shogi/pieces.ts";
import { MOVE_BYTES, type Result, type StoredGame, UNSCORED } from "./game.ts";
import { GameFile, isGameFile } from "./game-file.ts";
import { InputFile } from "./input-file.ts";
import { gamesOfKifu, gamesOfMatch, playedKindOf, Shortfalls } from "./played-games.ts";
import { loadRecord, scoredPlies } from "./positions.ts";
import { countRecords, type Label, RECORD_BYTES } from "./psv.ts";

export type Format = "games" | "psv";

export interface PlacedGame {
  game: StoredGame;
  /** For messages. */
  place: string;
}

const MAX_JOINED_PLIES = 5000;

function loneMove(board: Board, { score, move, result }: Label): StoredGame {
  // The lowest score is the mark of an unscored move.
  const scores = [Math.max(score, UNSCORED + 1)];
  return { sfen: board.sfen, moves: [move], scores, result: (board.side === BLACK ? result : -result || 0) as Result };
}

/** With `joins`, records that follow from each other become one game again. */
function* gamesOfRecords(board: Board, file: InputFile, joins: boolean): Generator<PlacedGame> {
  let open: PlacedGame | undefined;
  let nextSfen: string | undefined;
  for (let index = 0, count = countRecords(file); index < count; index++) {
    const label = loadRecord(board, file, index, file.scan(index * RECORD_BYTES, RECORD_BYTES));
    const game = loneMove(board, label);
    const follows =
      game.sfen === nextSfen && game.result === open?.game.result && open.game.moves.length < MAX_JOINED_PLIES;
    nextSfen = joins && board.tryPush(label.move) ? board.sfen : undefined;
    if (open && follows) {
      open.game.moves.push(...game.moves);
      open.game.scores.push(...game.scores);
      continue;
    }
    if (open) yield open;
    open = { game, place: `${file.path}: record ${index + 1}` };
  }
  if (open) yield open;
}

/** Undefined for a file of training records. */
function wholeGames(board: Board, file: InputFile, shortfalls: Shortfalls): Iterable<PlacedGame> | undefined {
  function* storedGames(games: GameFile): Generator<PlacedGame> {
    for (const { game, place } of games.games()) yield { game, place: games.describe(place) };
  }
  if (isGameFile(file)) return storedGames(new GameFile(file));
  const kind = playedKindOf(file.path);
  return kind && (kind === "match" ? gamesOfMatch : gamesOfKifu)(board, file.path, shortfalls);
}

/**
 * The contents of the files in the units of `format`. Between two games the caller may use `board`. With `scoresAll`,
 * a move without a score gets 0.
 */
export function* readAs(format: Format, board: Board, paths: string[], scoresAll = false): Generator<PlacedGame> {
  const shortfalls = new Shortfalls();
  for (const path of paths) {
    const file = new InputFile(path);
    try {
      const games = wholeGames(board, file, shortfalls);
      if (!games) yield* gamesOfRecords(board, file, format === "games");
      for (const { game, place } of games ?? []) {
        if (scoresAll) game.scores = game.scores.map((score) => (score === UNSCORED ? 0 : score));
        if (game.scores.every((score) => score === UNSCORED) && !isGameFile(file)) shortfalls.unscored++;
        if (format === "games") yield { game, place };
        else yield* Array.from(scoredPlies(board, game, place), (label) => ({ game: loneMove(board, label), place }));
      }
    } finally {
      file.close();
    }
  }
  shortfalls.report();
}

/** At least the size that the files would have in `format`. */
export function estimateBytes(format: Format, paths: string[]): number {
  const sizes = paths.map((path) => {
    const file = new InputFile(path);
    const growth =
      isGameFile(file) || playedKindOf(path) ? { games: 1, psv: RECORD_BYTES / MOVE_BYTES } : { games: 1.25, psv: 1 };
    file.close();
    return file.size * growth[format];
  });
  return sizes.reduce((sum, size) => sum + size, 0);
}
