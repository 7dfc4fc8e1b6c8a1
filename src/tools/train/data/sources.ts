// Both formats as a stream of games, so that each data tool is written once. A record is a game of one move.
import type { Board } from "../../../wasm/board.ts";
import { BLACK } from "../../../shogi/pieces.ts";
import { MOVE_BYTES, type Result, type StoredGame, UNSCORED } from "./game.ts";
import { GameFile, isGameFile } from "./game-file.ts";
import { InputFile } from "./input-file.ts";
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

function* gamesOfFile(board: Board, file: InputFile, format: Format): Generator<PlacedGame> {
  if (!isGameFile(file)) return yield* gamesOfRecords(board, file, format === "games");
  const games = new GameFile(file);
  for (const { game, place: where } of games.games()) {
    const place = games.describe(where);
    if (format === "games") yield { game, place };
    else yield* Array.from(scoredPlies(board, game, place), (label) => ({ game: loneMove(board, label), place }));
  }
}

/** The contents of the files in the units of `format`. Between two games the caller may use `board`. */
export function* readAs(format: Format, board: Board, paths: string[]): Generator<PlacedGame> {
  for (const path of paths) {
    const file = new InputFile(path);
    try {
      yield* gamesOfFile(board, file, format);
    } finally {
      file.close();
    }
  }
}

/** At least the size that the files would have in `format`. */
export function estimateBytes(format: Format, paths: string[]): number {
  const sizes = paths.map((path) => {
    const file = new InputFile(path);
    const growth = isGameFile(file) ? { games: 1, psv: RECORD_BYTES / MOVE_BYTES } : { games: 1.25, psv: 1 };
    file.close();
    return file.size * growth[format];
  });
  return sizes.reduce((sum, size) => sum + size, 0);
}
