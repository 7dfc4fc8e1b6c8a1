// Mate problems as people write them down.
import { existsSync } from "node:fs";
import type { Board } from "../core/board.ts";
import { InputError, withPlace } from "../core/errors.ts";
import type { GameLine } from "../core/game-line.ts";
import { COLOR_NAMES, HAND_TYPES, opponent, PIECES_IN_SET } from "../core/pieces.ts";
import { countPieces } from "../core/setup.ts";
import { MAX_RECORD_BYTES, readRecords } from "../kifu/read-record.ts";
import { readBytes } from "../node/files.ts";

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

/** The SFEN of each problem in `source`: a position, or a file of positions or game records. */
export function readProblems(source: string, board: Board, fillsHand: boolean): string[] {
  const isPosition = /^\s*(position|startpos|sfen)(\s|$)|^\s*([\w+]+\/){5}[\w+/]*(\s|$)/.test(source);
  if (isPosition && !existsSync(source)) return [toProblem(board, source, false, fillsHand)];
  return readRecords(readBytes(source, MAX_RECORD_BYTES), source).map(({ line, format }, index) =>
    withPlace(`${source}: problem ${index + 1}`, () => toProblem(board, line, format !== "usi", fillsHand)),
  );
}
