// What the library says about a position without searching it.
import { formatLine, NOTATIONS } from "../../records/notation.ts";
import { DECLARE_WIN, formatMove } from "../../shogi/move.ts";
import type { Rules } from "../../shogi/rules.ts";
import type { Board } from "../../wasm/board.ts";
import { findEnding } from "../../wasm/ending.ts";
import { refuse } from "./checks.ts";
import type { Notation, PositionStatus } from "./types.ts";

const SIDES = ["black", "white"] as const;
/** What a `bestMove` may be besides a move. */
const LAST_WORDS = new Map([
  ["win", { japanese: "入玉宣言", western: "Declaration", usi: "win" }],
  ["resign", { japanese: "投了", western: "Resigns", usi: "resign" }],
]);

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
  return (moves) => {
    const last = LAST_WORDS.get(moves.at(-1) ?? "");
    const names = formatLine(sfen, last ? moves.slice(0, -1) : moves, notation, previous);
    return last ? [...names, last[notation]] : names;
  };
}
