// Each generator writes moves from `list` on and returns the end. Except in `generateLegal`, a move may leave its own
// king attacked: test it with `isLegal`. For `everyMove`, see board-moves.ts.
import { approachesTo, attacksOf, neighbours, reach } from "./attacks";
import {
  allSquares,
  Bitboard,
  both,
  either,
  except,
  firstSquare,
  hasSeveral,
  isAny,
  overlaps,
  promotionZone,
  withoutFirst,
} from "./bitboard";
import { appendEach, appendKingMoves, appendPawnMoves, appendPieceMoves } from "./board-moves";
import { appendDrops, appendPawnDrops } from "./drops";
import { holds } from "./hand";
import { checkAnswers, isLegal } from "./legality";
import { append, drop, MOVE_BYTES, moveAt, MoveCursor } from "./move";
import { GOLD, KNIGHT, LANCE, makePiece, opponent, PAWN } from "./piece";
import { Position } from "./position";
import { bishopAttacks, rookAttacks } from "./sliders";
import { findPins, givesCheck } from "./threats";

function emptySquares(position: Position): Bitboard {
  return except(allSquares(), position.occupied);
}

/** Captures and pawn promotions. Not in check. */
export function generateCaptures(position: Position, list: MoveCursor, everyMove: bool): MoveCursor {
  const own = position.piecesOf(position.side);
  const enemies = position.piecesOf(opponent(position.side));
  const pawnTargets = either(enemies, except(promotionZone(position.side), own));
  const end = appendPawnMoves(list, position, own, pawnTargets, everyMove);
  return appendKingMoves(appendPieceMoves(end, position, own, enemies, everyMove), position, enemies);
}

/** What `generateCaptures` leaves out, but only pawns are dropped on `shunned`. Not in check. */
export function generateQuiets(position: Position, list: MoveCursor, everyMove: bool, shunned: Bitboard): MoveCursor {
  const own = position.piecesOf(position.side);
  const empty = emptySquares(position);
  let end = appendPawnMoves(list, position, own, except(empty, promotionZone(position.side)), everyMove);
  end = appendPieceMoves(end, position, own, empty, everyMove);
  return appendDrops(appendKingMoves(end, position, empty), position, empty, except(empty, shunned));
}

/** Every move to `targets` by anything but the king. */
function appendAllButKing(cursor: MoveCursor, position: Position, targets: Bitboard, everyMove: bool): MoveCursor {
  const own = position.piecesOf(position.side);
  cursor = appendPawnMoves(cursor, position, own, targets, everyMove);
  cursor = appendPieceMoves(cursor, position, own, targets, everyMove);
  const empty = except(targets, position.occupied);
  return position.handOf(position.side) != 0 && isAny(empty) ? appendDrops(cursor, position, empty, empty) : cursor;
}

/** Only in check. */
export function generateEvasions(position: Position, list: MoveCursor, everyMove: bool): MoveCursor {
  const end = appendKingMoves(list, position, except(allSquares(), position.piecesOf(position.side)));
  return hasSeveral(position.checkers) ? end : appendAllButKing(end, position, checkAnswers(position), everyMove);
}

function keepChecks(position: Position, list: MoveCursor, end: MoveCursor): MoveCursor {
  let kept = list;
  for (let cursor = list; cursor < end; cursor += MOVE_BYTES) {
    if (givesCheck(position, moveAt(cursor))) kept = append(kept, moveAt(cursor));
  }
  return kept;
}

/** Removes the moves that leave the king attacked, and returns the new end. Needs `findPins`. */
export function keepLegal(position: Position, list: MoveCursor, end: MoveCursor): MoveCursor {
  let kept = list;
  for (let cursor = list; cursor < end; cursor += MOVE_BYTES) {
    if (isLegal(position, moveAt(cursor))) kept = append(kept, moveAt(cursor));
  }
  return kept;
}

/** Moves that give check. In check, the evasions that do. */
export function generateChecks(position: Position, list: MoveCursor, everyMove: bool): MoveCursor {
  findPins(position);
  if (position.inCheck) return keepChecks(position, list, generateEvasions(position, list, everyMove));

  const side = position.side;
  const enemy = opponent(side);
  const king = position.kingOf(enemy);
  const occupied = position.occupied;
  const own = position.piecesOf(side);
  const discoverers = both(position.shieldsOf(enemy), own);

  const movers = except(both(either(approachesTo(king, side), position.sliders), own), discoverers);
  const steps = either(neighbours(king), attacksOf(makePiece(enemy, KNIGHT), king, occupied));
  const targets = except(either(steps, either(bishopAttacks(king, occupied), rookAttacks(king, occupied))), own);

  let end = appendPieceMoves(
    appendPawnMoves(list, position, movers, targets, everyMove),
    position,
    movers,
    targets,
    everyMove,
  );
  if (isAny(discoverers)) {
    const anywhere = except(allSquares(), own);
    end = appendPawnMoves(end, position, discoverers, anywhere, everyMove);
    end = appendKingMoves(appendPieceMoves(end, position, discoverers, anywhere, everyMove), position, anywhere);
  }
  end = keepChecks(position, list, end);

  const hand = position.handOf(side);
  for (let type = PAWN; type <= GOLD; type++) {
    if (!holds(hand, type)) continue;
    const squares = except(attacksOf(makePiece(enemy, type), king, occupied), occupied);
    end =
      type < LANCE ? appendPawnDrops(end, position, squares) : appendEach(end, drop(makePiece(side, type), 0), squares);
  }
  return end;
}

/** Not in check, so no slider sees through the king. @inline */
export function safeKingSteps(position: Position): Bitboard {
  const enemy = opponent(position.side);
  const king = position.kingOf(position.side);
  let steps = except(neighbours(king), position.piecesOf(position.side));
  const threats = both(either(approachesTo(king, enemy), position.sliders), position.piecesOf(enemy));
  for (let rest = threats; isAny(rest); rest = withoutFirst(rest)) {
    const from = firstSquare(rest);
    const piece = position.pieceOn(from);
    if (overlaps(reach(piece, from), steps)) steps = except(steps, attacksOf(piece, from, position.occupied));
  }
  return steps;
}

export function generateLegal(position: Position, list: MoveCursor, everyMove: bool): MoveCursor {
  findPins(position);
  if (position.inCheck) return keepLegal(position, list, generateEvasions(position, list, everyMove));

  const side = position.side;
  const own = position.piecesOf(side);
  let end = appendAllButKing(list, position, except(allSquares(), own), everyMove);
  if (overlaps(position.shieldsOf(side), own)) end = keepLegal(position, list, end);
  return appendKingMoves(end, position, safeKingSteps(position));
}

/** `list` is scratch space. */
export function hasLegalMove(position: Position, list: MoveCursor): bool {
  return generateLegal(position, list, true) != list;
}
