// The entering-king style: the side to move at the root may win only by declaration.
import { EnteringKingRule } from "../board/declaration";
import { Color } from "../board/piece";
import { Position } from "../board/position";
import { enteringKingLead } from "../eval/entering-king";
import { matedIn, mateIn, Score } from "./scores";
import { Rules } from "./thread";

const NOBODY: Color = -1;

let declarer: Color = NOBODY;
let threshold: Score = 0;

/**
 * Call after `setRules`, on the search's own copy of the game. Scores and static values in the table hold only for one
 * declarer and one threshold, so those go into the game's keys, and from there into every key of the search.
 */
export function setStyle(root: Position, isOn: bool, switchAbove: Score): void {
  declarer = isOn && Rules.enteringKing != EnteringKingRule.None ? root.side : NOBODY;
  threshold = switchAbove;
  if (declarer == NOBODY) return;
  const salt = (<u64>(2 * switchAbove + declarer) * 2 + 1) * 0x9e3779b97f4a7c15;
  for (let back = 0; back <= root.historyLength; back++) root.offsetBy(-back).boardKey ^= salt;
}

/** @inline */
export function mayGiveMate(position: Position): bool {
  return position.side != declarer;
}

/** For a side with no legal move. It has lost, unless the declarer mated it. */
export function scoreWithoutMoves(position: Position, height: i32): Score {
  return declarer != NOBODY && position.side != declarer ? mateIn(height + 1) : matedIn(height);
}

function declarersValue(position: Position, value: Score): Score {
  const sign = position.side == declarer ? 1 : -1;
  const lead = sign * value - threshold;
  return lead <= 0 ? value : sign * (threshold + enteringKingLead(position, declarer, Rules.enteringKing, lead));
}

/** The evaluation's `value` as the style sees it. @inline */
export function styledValue(position: Position, value: Score): Score {
  return declarer == NOBODY ? value : declarersValue(position, value);
}
