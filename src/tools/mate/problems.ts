// Mate problems as people write them down.
import { existsSync } from "node:fs";
import { decodeText } from "../../base/encoding.ts";
import { InputError, withPlace } from "../../base/errors.ts";
import { contentLines, type NumberedLine } from "../../base/text.ts";
import { readBytes } from "../../node/files.ts";
import { MAX_RECORD_BYTES, readRecords } from "../../records/read-record.ts";
import type { GameLine } from "../../shogi/game-line.ts";
import { COLOR_NAMES, HAND_TYPES, opponent, PIECES_IN_SET } from "../../shogi/pieces.ts";
import { countPieces } from "../../shogi/setup.ts";
import type { Board } from "../../wasm/board.ts";

/**
 * Moves after a position either lead to the problem or are its solution. They are the solution if every other one
 * checks and they end in mate; in a game record, which may stop before a futile interposition, a last check is enough.
 */
function goToProblem(board: Board, line: GameLine | string, isRecord: boolean): void {
  const { moves } = board.setGame(line);
  const endsLikeSolution = moves.length % 2 === 1 && (isRecord || !board.hasLegalMove());
  if (!endsLikeSolution) return;
  board.pop(moves.length);
  const checks = moves.map((move, index) => board.push(move).inCheck || index % 2 === 1);
  if (checks.every(Boolean)) board.pop(moves.length);
}

/** Gives the defender every piece that is not on the board or in the attacker's hand. */
function fillHand(board: Board): void {
  const setup = board.toSetup();
  const counts = countPieces(setup);
  for (const type of HAND_TYPES) setup.hands[opponent(setup.side)][type]! += PIECES_IN_SET[type]! - counts[type]!;
  board.setSetup(setup);
}

function toProblem(board: Board, line: GameLine | string, isRecord: boolean, fillsHand: boolean): string {
  goToProblem(board, line, isRecord);
  const defender = opponent(board.side);
  if (board.kingSquare(defender) === undefined)
    throw new InputError(`${COLOR_NAMES[defender]} has no king to mate: the side to move is the attacker`);
  if (fillsHand) fillHand(board);
  return board.sfen;
}

const POSITION = /^\s*(position|startpos|sfen)(\s|$)|^\s*([\w+]+\/){5}[\w+/]*(\s|$)/;

/** The positions of a table whose first columns hold something else, such as names. Its first line may be a heading. */
function positionColumn(text: string): NumberedLine[] | undefined {
  const rows = contentLines(text).map(({ number, text }) => ({ number, cells: text.split("\t") }));
  const isPosition = (cell = ""): boolean =>
    POSITION.test(cell) && cell.trim() !== "sfen" && cell.trim() !== "position";
  if (!rows[0]?.cells.some((cell) => isPosition(cell))) rows.shift();
  const column = rows[0]?.cells.findIndex((cell) => isPosition(cell)) ?? -1;
  if (column < 1 || POSITION.test(rows[0]!.cells[0]!)) return undefined;
  return rows.map(({ number, cells }) => ({ number, text: cells[column] ?? "" }));
}

/** The SFEN of each problem in `source`: a position, or a file of positions or game records. */
export function readProblems(source: string, board: Board, fillsHand: boolean): string[] {
  if (POSITION.test(source) && !existsSync(source)) return [toProblem(board, source, false, fillsHand)];
  const bytes = readBytes(source, MAX_RECORD_BYTES);
  const column = positionColumn(decodeText(bytes));
  if (column)
    return column.map(({ number, text }) =>
      withPlace(`${source}:${number}`, () => toProblem(board, text, false, fillsHand)),
    );
  return readRecords(bytes, source).map(({ line, format }, index) =>
    withPlace(`${source}: problem ${index + 1}`, () => toProblem(board, line, format !== "usi", fillsHand)),
  );
}
