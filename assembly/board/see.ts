import { Bitboard, both, either, except, firstSquare, isAny, only, overlaps } from "./bitboard";
import { FILE_LINE, lineJoining, RANK_LINE, sharesLine } from "./geometry";
import { isDrop, Move, originOf, pieceBefore, targetOf } from "./move";
import { BLACK, exchangeValueOf, opponent, WHITE } from "./piece";
import { Position } from "./position";
import { bishopAttacks, lineAttacks, rookAttacks } from "./sliders";
import { NO_SQUARE, Square } from "./square";
import { lancesFacing, steppersReaching } from "./threats";

/** The cheapest kind of piece among `attackers`, or none if only the king is left. @inline */
function cheapest(position: Position, attackers: Bitboard): Bitboard {
  let found = both(attackers, position.pawns);
  if (isAny(found)) return found;
  if (isAny((found = both(attackers, position.lances)))) return found;
  if (isAny((found = both(attackers, position.knights)))) return found;
  if (isAny((found = both(attackers, position.silvers)))) return found;
  if (isAny((found = both(attackers, position.golds)))) return found;
  if (isAny((found = both(attackers, position.bishops)))) return found;
  return both(attackers, position.rooks);
}

/** Rooks and the lances that point at `square`. @inline */
function straightSliders(position: Position, square: Square): Bitboard {
  const blackLances = both(lancesFacing(position, square, BLACK), position.piecesOf(BLACK));
  const whiteLances = both(lancesFacing(position, square, WHITE), position.piecesOf(WHITE));
  return either(position.rooks, either(blackLances, whiteLances));
}

/**
 * Whether the exchange that `move` starts on its target gains at least `threshold`, in exchange values.
 * Promotions gain nothing. Pinned pieces stay out while a pinner is on the board. Needs `findPins`.
 */
export function exchangeReaches(position: Position, move: Move, threshold: i32): bool {
  assert(position.hasPins);
  const to = targetOf(move);
  // What the side that captured last can still afford to lose.
  let surplus = exchangeValueOf(position.pieceOn(to)) - threshold;
  if (surplus < 0) return false;
  surplus = exchangeValueOf(pieceBefore(move)) - surplus;
  if (surplus <= 0) return true;

  let occupied = except(position.occupied, either(only(to), only(select(NO_SQUARE, originOf(move), isDrop(move)))));
  const straight = straightSliders(position, to);
  let attackers = either(
    either(
      both(steppersReaching(position, to, BLACK), position.piecesOf(BLACK)),
      both(steppersReaching(position, to, WHITE), position.piecesOf(WHITE)),
    ),
    either(both(rookAttacks(to, occupied), straight), both(bishopAttacks(to, occupied), position.bishops)),
  );

  let side = position.side;
  let moverWins = 1;
  while (true) {
    side = opponent(side);
    attackers = both(attackers, occupied);
    let available = both(attackers, position.piecesOf(side));
    if (overlaps(position.pinnersOf(side), occupied)) available = except(available, position.shieldsOf(side));
    if (!isAny(available)) break;

    const candidates = cheapest(position, available);
    if (!isAny(candidates)) {
      // The king may capture only if nothing takes back.
      if (!overlaps(attackers, position.piecesOf(opponent(side)))) moverWins ^= 1;
      break;
    }
    moverWins ^= 1;
    const from = firstSquare(candidates);
    surplus = exchangeValueOf(position.pieceOn(from)) - surplus;
    if (surplus < moverWins) break;

    occupied = except(occupied, only(from));
    if (sharesLine(to, from)) {
      const line = lineJoining(to, from);
      const sliders = line == FILE_LINE || line == RANK_LINE ? straight : position.bishops;
      attackers = either(attackers, both(lineAttacks(to, line, occupied), sliders));
    }
  }
  return moverWins != 0;
}
