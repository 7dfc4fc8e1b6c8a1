// Mate problems as people write them down.
import { existsSync } from "node:fs";
import { decodeText } from "../../base/encoding.ts";
import { InputError, withPlace } from "../../base/errors.ts";
import { contentLines } from "../../base/text.ts";
import { readBytes } from "../../node/files.ts";
import { eachRecord, MAX_RECORD_BYTES } from "../../records/read-record.ts";
import type { GameLine } from "../../shogi/game-line.ts";
import { COLOR_NAMES, HAND_TYPES, opponent, PIECES_IN_SET } from "../../shogi/pieces.ts";
import { countPieces } from "../../shogi/setup.ts";
import type { Board } from "../../wasm/board.ts";

const MAX_PROBLEMS = 1_000_000;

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

/** For a table whose first columns hold something else, such as names. Its first line may be a heading. */
function findPositionColumn(text: string): { column: number; firstLine: number } | undefined {
  const isPosition = (cell: string): boolean =>
    POSITION.test(cell) && cell.trim() !== "sfen" && cell.trim() !== "position";
  const [first, second] = contentLines(text);
  const row = first?.text.split("\t").some(isPosition) ? first : second;
  const cells = row?.text.split("\t") ?? [];
  const column = cells.findIndex(isPosition);
  return column < 1 || POSITION.test(cells[0]!) ? undefined : { column, firstLine: row!.number };
}

/** The SFEN of each problem in `source`: a position, or a file of positions or game records. */
export function readProblems(source: string, board: Board, fillsHand: boolean): string[] {
  if (POSITION.test(source) && !existsSync(source)) return [toProblem(board, source, false, fillsHand)];
  const text = decodeText(readBytes(source, MAX_RECORD_BYTES));
  const table = findPositionColumn(text);
  const problems: string[] = [];
  const add = (place: string, line: GameLine | string, isRecord: boolean): void => {
    if (problems.push(withPlace(place, () => toProblem(board, line, isRecord, fillsHand))) > MAX_PROBLEMS)
      throw new InputError(`${source} holds more than the limit of ${MAX_PROBLEMS} problems`);
  };
  if (table) {
    for (const { number, text: row } of contentLines(text))
      if (number >= table.firstLine) add(`${source}:${number}`, row.split("\t")[table.column] ?? "", false);
    return problems;
  }
  for (const game of eachRecord(text, source)) {
    if (game instanceof InputError) throw game;
    add(`${source}: problem ${problems.length + 1}`, game.line, game.format !== "usi");
  }
  return problems;
}
