// Which stack of layers a position uses: (hands × king buckets + kings) × progress buckets + progress.
import { countInHand } from "../board/hand";
import { BLACK, Color, GOLD, opponent, PAWN, WHITE } from "../board/piece";
import { Position } from "../board/position";
import { rankOf, seenBy, SQUARE_COUNT } from "../board/square";
import { Network } from "./network";
import { progressOf, refreshProgress } from "./progress";

// The tables that follow the fields, by their first entries.
const KING_CLASSES = 0;
const HAND_WEIGHTS = KING_CLASSES + SQUARE_COUNT;
const HAND_CLASSES = HAND_WEIGHTS + 8;
const THRESHOLDS = HAND_CLASSES + 128;
const MIDDLE_RANK = 4;

/** As src/wasm/network/stack-rule.ts lays it out. Each player falls into a class by hand, and one by king. */
@unmanaged
export class StackRule {
  handClasses!: i32;
  /** Copies of a piece beyond this many do not count. */
  handLimit!: i32;
  kingClasses!: i32;
  progressBuckets!: i32;
  /** See progress.ts. 0 if there is one bucket. */
  progressTable!: usize;
  progressBias!: i32;
  /** Unless 0, the stack for positions in which both kings have reached the middle rank. */
  enteredStack!: i32;

  @inline entry(index: i32): i32 {
    return load<i32>(changetype<usize>(this) + (index << 2), offsetof<StackRule>());
  }
}

function handClass(rule: StackRule, position: Position, color: Color): i32 {
  let total = 0;
  for (let type = PAWN; type <= GOLD; type++)
    total += min(countInHand(position.handOf(color), type), rule.handLimit) * rule.entry(HAND_WEIGHTS + type);
  return rule.entry(HAND_CLASSES + total);
}

function kingClass(rule: StackRule, position: Position, color: Color): i32 {
  return rule.entry(KING_CLASSES + seenBy(color, position.kingOf(color)));
}

function hasEntered(position: Position, color: Color): bool {
  return rankOf(seenBy(color, position.kingOf(color))) <= MIDDLE_RANK;
}

/** Prepares `chooseStack` for `root` and the positions that follow from it. */
export function beginChoosing(rule: StackRule, root: Position): void {
  if (rule.progressTable == 0) return;
  refreshProgress(changetype<Network>(rule.progressTable), root, BLACK);
  refreshProgress(changetype<Network>(rule.progressTable), root, WHITE);
}

/** Must be called before the accumulators of `position` are updated. */
export function chooseStack(rule: StackRule, position: Position): i32 {
  const own = position.side;
  const other = opponent(own);
  let stack = 0;
  if (rule.handClasses > 1)
    stack = handClass(rule, position, own) * rule.handClasses + handClass(rule, position, other);
  stack = stack * rule.kingClasses + kingClass(rule, position, own);
  stack = stack * rule.kingClasses + kingClass(rule, position, other);
  if (rule.progressTable == 0) return stack;

  const progress = progressOf(changetype<Network>(rule.progressTable), position) + rule.progressBias;
  if (rule.enteredStack != 0 && hasEntered(position, own) && hasEntered(position, other)) return rule.enteredStack;
  stack *= rule.progressBuckets;
  for (let step = 0; step < rule.progressBuckets - 1; step++) stack += i32(rule.entry(THRESHOLDS + step) <= progress);
  return stack;
}
