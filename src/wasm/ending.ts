import type { Board } from "./board.ts";
import { targetOf } from "../shogi/move.ts";
import { type Color, opponent } from "../shogi/pieces.ts";
import type { Rules } from "../shogi/rules.ts";

export interface Ending {
  /** Undefined for a draw. */
  winner: Color | undefined;
  reason: "mate" | "repetition" | "perpetual check" | "move limit" | "try";
}

function madeTry(board: Board, mover: Color): boolean {
  const throne = board.throneFor(mover);
  if (board.length === 0 || board.kingSquare(mover) !== throne) return false;
  return targetOf(board.moves.at(-1)!) === throne;
}

/** How the game has ended in the current position, if it has. A declaration is a player's act: see `Board.enteringKingWin`. */
export function findEnding(board: Board, rules: Rules): Ending | undefined {
  const lastMover = opponent(board.side);
  const repetition = board.repetition();
  if (repetition === "draw") return { winner: undefined, reason: "repetition" };
  if (repetition) return { winner: repetition === "win" ? board.side : lastMover, reason: "perpetual check" };
  if (rules.enteringKing === "TryRule" && madeTry(board, lastMover)) return { winner: lastMover, reason: "try" };
  if (!board.hasLegalMove()) return { winner: lastMover, reason: "mate" };
  if (rules.maxMoves > 0 && board.ply > rules.maxMoves) return { winner: undefined, reason: "move limit" };
  return undefined;
}
