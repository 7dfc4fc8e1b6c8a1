import { handPieceTypes, type ImmutablePosition, type Move, type PieceType, Square } from "tsshogi";

/** None, one, or two where promotion is a choice: the one that does not promote comes first. */
export function movesBetween(position: ImmutablePosition, from: Square | PieceType, to: Square): Move[] {
  const move = position.createMove(from, to);
  return move ? [move, move.withPromote()].filter((each) => position.isValidMove(each)) : [];
}

export function targetsOf(position: ImmutablePosition, from: Square | PieceType): Square[] {
  return Square.all.filter((to) => movesBetween(position, from, to).length > 0);
}

export function hasLegalMove(position: ImmutablePosition): boolean {
  const own = Square.all.filter((square) => position.board.at(square)?.color === position.color);
  return [...own, ...handPieceTypes].some((from) => targetsOf(position, from).length > 0);
}

/** Moves in USI notation, as far as they are legal. */
export function readLine(start: ImmutablePosition, line: readonly string[]): Move[] {
  const position = start.clone();
  const moves: Move[] = [];
  for (const usi of line) {
    const move = position.createMoveByUSI(usi);
    if (!move || !position.doMove(move)) break;
    moves.push(move);
  }
  return moves;
}
