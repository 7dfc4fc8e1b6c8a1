import { covers } from "./hand";
import { Position } from "./position";

/** For the side to move. */
export const enum Repetition {
  None,
  Draw,
  /** The opponent checked throughout. */
  Win,
  Loss,
  /** The same board with a better hand. A search device, not a rule. */
  Superior,
  Inferior,
}

/** How far back the search looks. Longer cycles are rare, and matter only near the root. */
const SEARCH_WINDOW = 16;
const PLIES_WITH_FULL_HISTORY = 2;

/** Whether the side to move in `position` was in check on each of its turns over the last `span` plies. */
function wasCheckedThroughout(position: Position, span: i32): bool {
  for (let back = 0; back < span; back += 2) {
    if (!position.offsetBy(-back).inCheck) return false;
  }
  return true;
}

function judgeCycle(position: Position, span: i32): Repetition {
  if (wasCheckedThroughout(position.previous, span)) return Repetition.Loss;
  return wasCheckedThroughout(position, span) ? Repetition.Win : Repetition.Draw;
}

/** The rule of the game: the fourth occurrence ends it. */
export function fourfoldRepetition(position: Position): Repetition {
  let occurrences = 1;
  for (let back = 4; back <= position.historyLength; back += 2) {
    const earlier = position.offsetBy(-back);
    if (earlier.boardKey != position.boardKey || earlier.handKey != position.handKey) continue;
    if (++occurrences == 4) return judgeCycle(position, back);
  }
  return Repetition.None;
}

/** The search's view, `height` plies from the root. Against the root and before it, only the rule of the game counts. @inline */
export function repetitionInSearch(position: Position, height: i32): Repetition {
  const window = min(SEARCH_WINDOW, position.historyLength);
  let needsFullHistory = height <= PLIES_WITH_FULL_HISTORY;
  for (let back = 4; back <= window; back += 2) {
    const earlier = position.offsetBy(-back);
    if (earlier.boardKey != position.boardKey) continue;
    const hand = position.handOf(position.side);
    const earlierHand = earlier.handOf(position.side);
    if (back >= height) {
      if (hand == earlierHand) needsFullHistory = true;
    } else if (hand == earlierHand) return judgeCycle(position, back);
    else if (covers(hand, earlierHand)) return Repetition.Superior;
    else if (covers(earlierHand, hand)) return Repetition.Inferior;
  }
  return needsFullHistory ? fourfoldRepetition(position) : Repetition.None;
}
