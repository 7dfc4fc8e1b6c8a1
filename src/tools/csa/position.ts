// The Position block of a game summary.
import { InputError, quote, withPlace } from "../../base/errors.ts";
import { parseCsaMove, parseTimeField } from "../../records/csa-moves.ts";
import { readCsaHeader } from "../../records/read/csa.ts";
import type { Move } from "../../shogi/move.ts";
import type { Board } from "../../wasm/board.ts";

export interface GivenMove {
  move: Move;
  /** In the mover's time unit. */
  time: number | undefined;
}

export interface GivenPosition {
  sfen: string;
  moves: GivenMove[];
}

function readStart(statements: string[], toMove: string | undefined): string {
  const side = statements.find((text) => text.length === 1) ?? toMove;
  const diagram = statements.filter((text) => text !== side).map((text, index) => ({ number: index + 1, text }));
  if (diagram.length === 0) throw new InputError("it has no position");
  if (side !== "+" && side !== "-") throw new InputError("it does not say who moves first");
  return withPlace("its position", () => readCsaHeader(diagram, side)).initialPosition.sfen;
}

/** Checks the position and its moves by playing them on `board`. `toMove` serves if the block names no side. */
export function readPosition(lines: string[], toMove: string | undefined, board: Board): GivenPosition {
  const statements = lines
    .filter((line) => !/^['VN$]/.test(line))
    .flatMap((line) => line.split(",'")[0]!.split(","))
    .map((statement) => statement.trim());
  const firstMove = statements.findIndex((statement) => /^[+-]./.test(statement));
  const played = firstMove < 0 ? [] : statements.splice(firstMove);
  const sfen = readStart(statements, toMove);
  board.setSfen(sfen);

  const moves: GivenMove[] = [];
  for (const statement of played) {
    const time = parseTimeField(statement);
    if (time !== undefined) {
      moves.at(-1)!.time = time;
      continue;
    }
    const move = parseCsaMove(board, statement);
    if (move === undefined) throw new InputError(`move ${moves.length + 1}, ${quote(statement)}, is illegal`);
    board.push(move);
    moves.push({ move, time: undefined });
  }
  return { sfen, moves };
}
