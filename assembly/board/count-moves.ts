// Perft's last ply needs only the number of moves, which is the size of sets that the generators would spell out.
import { attacksOf, standingRoom } from "./attacks";
import {
  advanced,
  allSquares,
  both,
  contains,
  countSquares,
  except,
  farRanks,
  firstSquare,
  isAny,
  only,
  overlaps,
  promotionZone,
  withoutFirst,
} from "./bitboard";
import { appendDrops } from "./drops";
import { generateLegal, safeKingSteps } from "./generate";
import { countMoves, MoveCursor } from "./move";
import { canPromote, typeOf } from "./piece";
import { Position } from "./position";
import { findPins } from "./threats";

/** As many as `generateLegal` yields with every move. `list` is scratch space. */
export function countLegal(position: Position, list: MoveCursor): i32 {
  findPins(position);
  const side = position.side;
  const own = position.piecesOf(side);
  if (position.inCheck || overlaps(position.shieldsOf(side), own))
    return countMoves(list, generateLegal(position, list, true));

  const zone = promotionZone(side);
  const pawnSteps = except(advanced(side, both(position.pawns, own)), own);
  let count = countSquares(both(pawnSteps, zone)) + countSquares(except(pawnSteps, farRanks(side, 1)));
  for (
    let rest = except(except(own, position.pawns), only(position.kingOf(side)));
    isAny(rest);
    rest = withoutFirst(rest)
  ) {
    const from = firstSquare(rest);
    const piece = position.pieceOn(from);
    const targets = except(attacksOf(piece, from, position.occupied), own);
    if (!overlaps(targets, zone) && !contains(zone, from)) {
      count += countSquares(targets);
      continue;
    }
    count += countSquares(both(targets, standingRoom(piece)));
    if (canPromote(typeOf(piece))) count += countSquares(contains(zone, from) ? targets : both(targets, zone));
  }
  const empty = except(allSquares(), position.occupied);
  if (position.handOf(side) != 0) count += countMoves(list, appendDrops(list, position, empty, empty));
  return count + countSquares(safeKingSteps(position));
}
