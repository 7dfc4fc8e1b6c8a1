// The second evaluation of the entering-king style: how far one side has come toward a declaration.
import { both, countSquares, except, only, promotionZone } from "../board/bitboard";
import { boardPoints, EnteringKingRule, handPoints, throneFor } from "../board/declaration";
import { Color } from "../board/piece";
import { Position } from "../board/position";
import { distance, NO_SQUARE, rankOf, seenBy } from "../board/square";

const STEPS_TO_ZONE = 6;
const PIECES_WANTED = 10;
/** Enough under every rule. */
const POINTS_WANTED = 31;

const KING_STEP = 260;
const PIECE_IN_ZONE = 110;
const POINT_OWNED = 70;
const POINT_COUNTED = 50;
/** The lead's share of the value once the switch is complete. It still tells a safe march from a reckless one. */
const LEAD_DIVISOR = 4;
/** The switch is spread over this much of the lead, so that the search meets no step. */
const SWITCH_WIDTH = 512;

/** Never negative. */
function progressOf(position: Position, color: Color, rule: EnteringKingRule): i32 {
  const king = position.kingOf(color);
  if (king == NO_SQUARE) return 0;
  const pieces = except(position.piecesOf(color), only(king));
  const held = handPoints(position.handOf(color));
  const owned = POINT_OWNED * (held + boardPoints(position, pieces));
  if (rule == EnteringKingRule.Try) return owned + KING_STEP * (8 - distance(king, throneFor(color)));

  const inZone = both(pieces, promotionZone(color));
  return (
    owned +
    KING_STEP * min(STEPS_TO_ZONE, 8 - rankOf(seenBy(color, king))) +
    PIECE_IN_ZONE * min(PIECES_WANTED, countSquares(inZone)) +
    POINT_COUNTED * min(POINTS_WANTED, held + boardPoints(position, inZone))
  );
}

/**
 * What takes the place of `lead`, the positive amount by which `color`'s ordinary value exceeds the threshold.
 * It is in the same units, starts from 0 as the lead does, and rises with it.
 */
export function enteringKingLead(position: Position, color: Color, rule: EnteringKingRule, lead: i32): i32 {
  const switched = min(lead, SWITCH_WIDTH);
  return switched + (lead - switched) / LEAD_DIVISOR + (progressOf(position, color, rule) * switched) / SWITCH_WIDTH;
}
