// The rules as the host calls them. They keep no state, so one instance serves any number of boards.
import { initAttacks } from "./attacks";
import { initBitboards, noSquares } from "./bitboard";
import { enteringKingWin, EnteringKingRule } from "./declaration";
import {
  generateCaptures,
  generateChecks,
  generateEvasions,
  generateLegal,
  generateQuiets,
  keepLegal,
} from "./generate";
import { initGeometry } from "./geometry";
import { countInHand } from "./hand";
import { countMoves, Move, MoveCursor } from "./move";
import { Color, Piece, PieceType } from "./piece";
import { Position } from "./position";
import { exchangeReaches } from "./see";
import { initSliders } from "./sliders";
import { Square } from "./square";
import { findPins } from "./threats";
import { initZobrist } from "./zobrist";

export { throneFor } from "./declaration";
export { legalMoveFrom } from "./legality";
export { play } from "./make-move";
export { perft, perftWithStats } from "./perft";
export { fourfoldRepetition } from "./repetition";
export { addToHand, clearPosition, finishPosition, placePiece } from "./setup";

export function initBoardTables(): void {
  initBitboards();
  initGeometry();
  initSliders();
  initAttacks();
  initZobrist();
}

export function positionBytes(): usize {
  return offsetof<Position>();
}

export function pieceOn(position: Position, square: Square): Piece {
  return position.pieceOn(square);
}

export function heldCount(position: Position, color: Color, type: PieceType): i32 {
  return countInHand(position.handOf(color), type);
}

export function kingSquare(position: Position, color: Color): Square {
  return position.kingOf(color);
}

export function sideToMove(position: Position): Color {
  return position.side;
}

export function plyOf(position: Position): i32 {
  return position.ply;
}

export function keyOf(position: Position): u64 {
  return position.key;
}

export function lastMoveOf(position: Position): Move {
  return position.lastMove;
}

export function isInCheck(position: Position): bool {
  return position.inCheck;
}

const enum MoveKind {
  All,
  Useful,
  Captures,
  Quiets,
  Evasions,
  Checks,
}

function generateKind(position: Position, kind: MoveKind, list: MoveCursor): MoveCursor {
  if (kind == MoveKind.Checks) return generateChecks(position, list, true);
  if (position.inCheck) return kind == MoveKind.Evasions ? generateEvasions(position, list, true) : list;
  if (kind == MoveKind.Captures) return generateCaptures(position, list, true);
  return kind == MoveKind.Quiets ? generateQuiets(position, list, true, noSquares()) : list;
}

/** Writes the legal moves of one kind and returns their number. */
export function listMoves(position: Position, kind: MoveKind, list: MoveCursor): i32 {
  if (kind <= MoveKind.Useful) return countMoves(list, generateLegal(position, list, kind == MoveKind.All));
  findPins(position);
  return countMoves(list, keepLegal(position, list, generateKind(position, kind, list)));
}

export function exchangeGains(position: Position, move: Move, threshold: i32): bool {
  findPins(position);
  return exchangeReaches(position, move, threshold);
}

export function winByEnteringKing(position: Position, rule: EnteringKingRule): Move {
  return enteringKingWin(position, rule);
}
