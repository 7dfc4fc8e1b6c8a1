// A hash move that is much better than every other move is searched deeper, and one that has rivals less deep.
import { isLegal } from "../board/legality";
import { Move, NO_MOVE, targetOf } from "../board/move";
import { NO_PIECE } from "../board/piece";
import { Position } from "../board/position";
import { Frame } from "./frame";
import { searchMoves } from "./move-loop";
import { mayExtend, NonPv, Pv } from "./node";
import * as P from "./parameters";
import { Breadth } from "./picker";
import { Bound, INFINITE, isDecisive, Score } from "./scores";
import { Entry, entryBound, entryDepth } from "./table";

const DOUBLE_EXTENSIONS_PER_LINE = 12;

/** Whether the hash move is known well enough for the test. Needs `findPins`. @inline */
export function maySingle(
  position: Position,
  frame: Frame,
  entry: Entry,
  hashMove: Move,
  hashScore: Score,
  depth: i32,
): bool {
  if (depth < P.SINGULAR_DEPTH || hashMove == NO_MOVE || !mayExtend(frame)) return false;
  const isDeepLowerBound = (entryBound(entry) & Bound.Lower) != 0 && entryDepth(entry) >= depth - 3;
  return isDeepLowerBound && !isDecisive(hashScore) && isLegal(position, hashMove);
}

/** The score that another move must reach to count as a rival. @inline */
export function singularTarget(hashScore: Score, depth: i32): Score {
  return hashScore - ((P.SINGULAR_MARGIN * depth) >> 4);
}

/** The best score without `move` at half the depth, tested against `target`. */
export function searchWithout(
  position: Position,
  frame: Frame,
  move: Move,
  target: Score,
  depth: i32,
  cutNode: bool,
): Score {
  frame.excluded = move;
  const half = (depth - 1) >> 1;
  const breadth = position.inCheck ? Breadth.All : Breadth.Sound;
  const score = searchMoves<NonPv>(position, frame, target - 1, target, half, cutNode, NO_MOVE, 0, breadth);
  frame.excluded = NO_MOVE;
  return score == -INFINITE ? target - 1 : score;
}

/** In plies. `gap` is how far the other moves fell short of the target. @inline */
export function singularExtension<Node>(
  position: Position,
  frame: Frame,
  hashMove: Move,
  gap: Score,
  expectsCutoff: bool,
  cutNode: bool,
): i32 {
  if (gap <= 0) return expectsCutoff ? -2 : -i32(cutNode);
  if (idof<Node>() == idof<Pv>() || frame.parent.doubleExtensions >= DOUBLE_EXTENSIONS_PER_LINE) return 1;
  const isQuiet = position.pieceOn(targetOf(hashMove)) == NO_PIECE;
  return 1 + i32(gap > P.DOUBLE_EXTENSION_MARGIN) + i32(isQuiet && gap > P.TRIPLE_EXTENSION_MARGIN);
}
