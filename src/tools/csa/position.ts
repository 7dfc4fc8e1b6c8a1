// The Position block of a game summary.
import type { Board } from "../../wasm/board.ts";
import { InputError, quote } from "../../base/errors.ts";
import type { Move } from "../../shogi/move.ts";
import { importCSA } from "tsshogi";
import { parseCsaMove, parseTimeField, PIECE_PATTERN } from "./notation.ts";

export interface GivenMove {
  move: Move;
  /** In the mover's time unit. */
  time: number | undefined;
}

export interface GivenPosition {
  /** The CSA lines of the start position, with the side to move last. */
  diagram: string[];
  sfen: string;
  moves: GivenMove[];
}

/** tsshogi skips what it cannot read, which would start the game from another position. */
const DIAGRAM_LINE = new RegExp(
  `^(?:PI(?:[1-9]{2}${PIECE_PATTERN})*|P[1-9](?: \\* ?|[+-]${PIECE_PATTERN}){9}|` +
    `P[+-](?:[1-9]{2}${PIECE_PATTERN}|00(?:FU|KY|KE|GI|KI|KA|HI))*(?:00AL)?|[+-])$`,
);

function readDiagram(lines: string[], toMove: string | undefined): Omit<GivenPosition, "moves"> {
  const bad = lines.find((line) => !DIAGRAM_LINE.test(line));
  if (bad !== undefined) throw new InputError(`${quote(bad)} is not a line of a position`);
  const pieces = lines.filter((line) => line.startsWith("P")).map((line) => line.replace(/\*$/, "* "));
  if (pieces.length === 0) throw new InputError("it has no position");
  const rows = pieces.map((line) => line.charAt(1)).filter((mark) => /\d/.test(mark));
  if (rows.length > 0 && rows.sort().join("") !== "123456789")
    throw new InputError("its board does not have each of the rows P1 to P9 once");
  const side = lines.find((line) => line.length === 1) ?? toMove;
  if (side !== "+" && side !== "-") throw new InputError("it does not say who moves first");
  const diagram = [...pieces, side];
  const record = importCSA(diagram.join("\n"));
  if (record instanceof Error) throw new InputError(`its position cannot be read: ${record.message}`);
  return { diagram, sfen: record.initialPosition.sfen };
}

/** Checks the position and its moves by playing them on `board`. `toMove` serves if the block names no side. */
export function readPosition(lines: string[], toMove: string | undefined, board: Board): GivenPosition {
  const statements = lines
    .filter((line) => !/^['VN$]/.test(line))
    .flatMap((line) => line.split(",'")[0]!.split(","))
    .map((statement) => statement.trim());
  const firstMove = statements.findIndex((statement) => /^[+-]./.test(statement));
  const played = firstMove < 0 ? [] : statements.splice(firstMove);
  const start = readDiagram(statements, toMove);
  board.setSfen(start.sfen);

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
  return { ...start, moves };
}
