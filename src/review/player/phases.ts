// Divides a game into its opening, middle game and endgame.
import { type ImmutableNode, type Move, PieceType, Position } from "tsshogi";
import type { PositionAnalysis } from "../types.ts";
import type { Phase } from "./types.ts";

export const PHASES: readonly Phase[] = ["opening", "middlegame", "endgame"];

const OPENING_PLIES = 40;
/** Openings trade these without a fight. */
const EARLY_TRADES: (PieceType | null)[] = [null, PieceType.PAWN, PieceType.BISHOP, PieceType.HORSE];
const GUARDS: (PieceType | null)[] = [PieceType.GOLD, PieceType.SILVER];
const CASTLE_REACH = 2;

function breaksCastle({ sfen, nextColor }: ImmutableNode, { to, capturedPieceType }: Move): boolean {
  const king = GUARDS.includes(capturedPieceType) && Position.newBySFEN(sfen)!.board.findKing(nextColor);
  return !!king && Math.max(Math.abs(king.file - to.file), Math.abs(king.rank - to.rank)) <= CASTLE_REACH;
}

/** Of each move. `nodes` and `positions` begin at the start. A game set up in mid-play has no opening. */
export function phasesOf(nodes: ImmutableNode[], positions: PositionAnalysis[], hasOpening: boolean): Phase[] {
  let phase: Phase = hasOpening ? "opening" : "middlegame";
  return nodes.slice(1).map((node, index) => {
    const move = node.move as Move;
    const { mate, threat } = positions[index]!;
    if (phase === "opening" && (index >= OPENING_PLIES || !EARLY_TRADES.includes(move.capturedPieceType)))
      phase = "middlegame";
    else if (mate || threat || breaksCastle(node, move)) phase = "endgame";
    return phase;
  });
}
