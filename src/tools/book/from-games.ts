import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import type { Board } from "../../wasm/board.ts";
import { InputError, withPlace } from "../../base/errors.ts";
import type { GameLine } from "../../shogi/game-line.ts";
import { NO_MOVE, parseMove } from "../../shogi/move.ts";
import { eachRecord, MAX_RECORD_BYTES } from "../../records/read-record.ts";
import { fileError, readBytes } from "../../node/files.ts";
import { Book } from "../../engine/book/book.ts";
import { Warnings } from "../../engine/book/format/read.ts";
import { type FileKind } from "../../node/output.ts";
import { counted } from "./commands.ts";
import { BOOK_FILE, saveCanonical, type ToolContext, withBookOutput } from "./store.ts";

const RECORD_NAME = /\.(kifu?|ki2u?|csa|jkf|usi|sfen)$/i;

export interface GameOptions {
  /** Moves with a later move number are left out. */
  maxPly: number;
  /** So are moves that were played less often. */
  minCount: number;
}

/** A file, or the records anywhere in a folder. */
function recordFilesAt(path: string): string[] {
  try {
    if (!statSync(path).isDirectory()) return [path];
    const names = readdirSync(path, { recursive: true, encoding: "utf8" }).filter((name) => RECORD_NAME.test(name));
    if (names.length === 0) throw new InputError(`${path} holds no KIF, KI2, CSA, JKF or USI files`);
    return names.sort().map((name) => join(path, name));
  } catch (error) {
    throw fileError("read", path, error);
  }
}

/** A move counts once in a game, however often a repetition brings it back. */
function addGame(book: Book, board: Board, { sfen, moves }: GameLine, maxPly: number): void {
  board.setSfen(sfen);
  const seen = new Set<number>();
  for (const text of moves) {
    const move = parseMove(text)!;
    if (board.ply > maxPly) return;
    const setup = board.toSetup();
    board.push(move);
    const index = book.addPosition(setup);
    const count = Number(!seen.has(index * 2 ** 16 + move));
    seen.add(index * 2 ** 16 + move);
    book.addMove(index, { move, reply: NO_MOVE, value: 0, depth: 0, count });
  }
}

function withoutRareMoves(book: Book, minCount: number): Book {
  const common = new Book();
  for (let index = 0; index < book.size; index++) {
    for (const move of book.movesOf(index))
      if (move.count >= minCount) common.addMove(common.addPosition(book.setupOf(index)), move);
  }
  return common;
}

function countMoves(paths: string[], output: string, options: GameOptions, context: ToolContext): string {
  const all = new Book();
  const warnings = new Warnings(context.warn);
  const games = { used: 0, skipped: 0 };
  for (const path of paths.flatMap(recordFilesAt)) {
    for (const game of eachRecord(readBytes(path, MAX_RECORD_BYTES), path)) {
      try {
        if (game instanceof InputError) throw game;
        game.warnings.forEach(({ message }) => warnings.add(message));
        withPlace(path, () => addGame(all, context.board, game.line, options.maxPly));
        context.report(`${counted(++games.used, "game")}, ${counted(all.size, "position")}`);
      } catch (error) {
        if (!(error instanceof InputError)) throw error;
        warnings.add(`${error.message}; the game is left out`);
        games.skipped++;
      }
    }
  }
  warnings.finish("the game records");
  const book = options.minCount > 1 ? withoutRareMoves(all, options.minCount) : all;
  if (book.size === 0) throw new InputError(`${counted(games.used, "game")} gave no book moves, so nothing is written`);
  saveCanonical(output, book, context);
  const skipped = games.skipped > 0 ? `; ${counted(games.skipped, "game")} left out` : "";
  return `wrote ${counted(book.size, "position")} from ${counted(games.used, "game")} to ${output}${skipped}`;
}

/** Values come from searches, which these counts would not bring back. */
const COUNTED_BOOK: FileKind = {
  name: "a book without values",
  matches: (start, size) => BOOK_FILE.matches(start, size) && !/^\S\S[1-9][a-i]\+? \S+ -?[1-9]/m.test(start.toString()),
};

/** Counts the moves of each game's main line. A game that cannot be read is named and left out. */
export function bookFromGames(
  paths: string[],
  output: string,
  options: GameOptions,
  context: ToolContext,
): Promise<string> {
  return withBookOutput(output, context, () => countMoves(paths, output, options, context), COUNTED_BOOK);
}
