// Rows for what the enemy's hand threatens: checks that leave the king little room, and forks.
import { attacksOf, reach } from "../../board/attacks";
import {
  Bitboard,
  both,
  countSquares,
  either,
  except,
  firstSquare,
  isAny,
  noSquares,
  only,
  overlaps,
  withoutFirst,
} from "../../board/bitboard";
import { holds } from "../../board/hand";
import { BISHOP, GOLD, KNIGHT, LANCE, makePiece, opponent, PieceType, ROOK, SILVER } from "../../board/piece";
import { Position } from "../../board/position";
import { Siege } from "./siege";
import { BY_CHECKING_DROP, BY_FORK, Rows, withRow, withRowIf } from "./tables";

/** For each type in hand with a safe check from close by: the fewest flights that one leaves. @inline */
export function withCheckingDrops(rows: Rows, siege: Siege): Rows {
  const close = both(siege.safeForDrops, either(siege.ring, reach(makePiece(siege.color, KNIGHT), siege.king)));
  if (!isAny(close)) return rows;
  for (let type = LANCE; type <= GOLD; type++) {
    const held = i32x4.splat(-i32(holds(siege.enemyHand, type)));
    const checks = both(both(close, held), reach(makePiece(siege.color, type), siege.king));
    if (!isAny(checks)) continue;
    const piece = makePiece(opponent(siege.color), type);
    let fewest = 3;
    for (let rest = checks; isAny(rest); rest = withoutFirst(rest))
      fewest = min(fewest, countSquares(except(siege.flights, reach(piece, firstSquare(rest)))));
    rows = withRow(rows, BY_CHECKING_DROP + 4 * type + fewest);
  }
  return rows;
}

/** A row if a safe drop attacks two `victims`, or another if it attacks one and checks. @inline */
function withFork(rows: Rows, position: Position, siege: Siege, type: PieceType, victims: Bitboard): Rows {
  if (!holds(siege.enemyHand, type)) return rows;
  const backward = makePiece(siege.color, type);
  let once = noSquares();
  let twice = noSquares();
  for (let rest = victims; isAny(rest); rest = withoutFirst(rest)) {
    const at = firstSquare(rest);
    const drops = type >= BISHOP ? attacksOf(backward, at, position.occupied) : reach(backward, at);
    twice = either(twice, both(once, drops));
    once = either(once, drops);
  }
  const checking = type == BISHOP ? siege.diagonal : type == ROOK ? siege.straight : reach(backward, siege.king);
  const checks = overlaps(both(once, checking), siege.safeForDrops);
  return withRowIf(rows, BY_FORK + 2 * type + i32(checks), checks || overlaps(twice, siege.safeForDrops));
}

/** A victim is unguarded, or worth more than the dropped piece. */
export function withForks(rows: Rows, position: Position, siege: Siege): Rows {
  const pieces = except(siege.defenders, either(position.pawns, only(siege.king)));
  const loose = except(pieces, siege.own.byAny);
  const aboveSilver = both(pieces, either(position.golds, either(position.bishops, position.rooks)));
  rows = withFork(rows, position, siege, KNIGHT, either(aboveSilver, both(pieces, position.silvers)));
  rows = withFork(rows, position, siege, SILVER, either(loose, aboveSilver));
  rows = withFork(rows, position, siege, BISHOP, either(loose, both(pieces, position.rooks)));
  return withFork(rows, position, siege, ROOK, loose);
}
