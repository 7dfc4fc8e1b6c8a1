// What the library says about a position without searching it.
import { formatLine, NOTATIONS } from "../../records/notation.ts";
import { DECLARE_WIN, formatMove } from "../../shogi/move.ts";
import type { Rules } from "../../shogi/rules.ts";
import type { Board } from "../../wasm/board.ts";
import { findEnding } from "../../wasm/ending.ts";
import { refuse } from "./checks.ts";
import type { Notation, PositionStatus } from "./types.ts";

const SIDES = ["black", "white"] as const;
const DECLARATION = { japanese: "入玉宣言", western: "Declaration", usi: "win" };

export function statusOf(board: Board, rules: Rules): PositionStatus {
  const ending = findEnding(board, rules);
  return {
    sfen: board.sfen,
    side: SIDES[board.side],
    inCheck: board.inCheck,
    ending: (ending?.reason.replace(" ", "-") ?? null) as PositionStatus["ending"],
    winner: ending?.winner === undefined ? null : SIDES[ending.winner],
    canDeclare: !ending && board.enteringKingWin(rules.enteringKing) === DECLARE_WIN,
  };
}

/** Names lines from where `board` stands now. */
export function namer(board: Board, notation: Notation): (moves: readonly string[]) => string[] {
  if (!NOTATIONS.includes(notation)) refuse("notation", `one of ${NOTATIONS.join(", ")}`, notation);
  const { sfen } = board;
  const previous = board.moves.map(formatMove).at(-1);
  return (moves) =>
    moves.at(-1) === "win"
      ? [...formatLine(sfen, moves.slice(0, -1), notation, previous), DECLARATION[notation]]
      : formatLine(sfen, moves, notation, previous);
}
