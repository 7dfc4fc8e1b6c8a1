import { COVERAGE_WORKSPACE_BYTES, useCoverageWorkspace } from "../board/coverage";
import { BLACK, opponent, WHITE } from "../board/piece";
import { Position } from "../board/position";
import { NO_SQUARE } from "../board/square";
import {
  ACCUMULATOR_WORKSPACE_BYTES,
  isAccumulatorExact,
  refreshAccumulator,
  touchRows,
  updateAccumulator,
  useAccumulatorWorkspace,
} from "./accumulator";
import { denseOutput } from "./dense";
import { handcraftedValue } from "./handcrafted";
import { LAYER_WORKSPACE_BYTES } from "./layers";
import { linearOutput } from "./linear";
import { Head, Network } from "./network";
import { PROGRESS_WORKSPACE_BYTES, useProgressWorkspace } from "./progress";
import { squaredOutput } from "./squared";
import { beginChoosing, StackRule } from "./stack-rule";
import { stackedOutput } from "./stacked";
import {
  cachedTacticalValue,
  clearTacticsCache,
  TACTICS_WORKSPACE_BYTES,
  tacticalValue,
  useTacticsWorkspace,
} from "./tactics/tactics";

const PROGRESS_AT = LAYER_WORKSPACE_BYTES;
const TACTICS_AT = PROGRESS_AT + PROGRESS_WORKSPACE_BYTES;
const COVERAGE_AT = TACTICS_AT + TACTICS_WORKSPACE_BYTES;
const ACCUMULATORS_AT = COVERAGE_AT + COVERAGE_WORKSPACE_BYTES;
export const EVAL_WORKSPACE_BYTES = ACCUMULATORS_AT + ACCUMULATOR_WORKSPACE_BYTES;

let scratch: usize = 0;
/** 0 selects the hand-written evaluation. */
let networkAddress: usize = 0;

export function useEvalWorkspace(workspace: usize): void {
  scratch = workspace;
  useProgressWorkspace(workspace + PROGRESS_AT);
  useTacticsWorkspace(workspace + TACTICS_AT);
  useCoverageWorkspace(workspace + COVERAGE_AT);
  useAccumulatorWorkspace(workspace + ACCUMULATORS_AT);
}

/** Prepares `evaluate` for `root` and the positions that follow from it. */
export function beginEvaluation(network: usize, root: Position): void {
  const hasKings = root.kingOf(BLACK) != NO_SQUARE && root.kingOf(WHITE) != NO_SQUARE;
  networkAddress = hasKings ? network : 0;
  if (networkAddress == 0 || changetype<Network>(network).head == Head.Linear) return;
  clearTacticsCache();
  refreshAccumulator(changetype<Network>(network), root, BLACK);
  refreshAccumulator(changetype<Network>(network), root, WHITE);
  const rule = changetype<Network>(network).stackRule;
  if (rule != 0) beginChoosing(changetype<StackRule>(rule), root);
}

/** For a thread that takes turns with several networks, each in a workspace of its own. */
export function resumeEvaluation(network: usize, workspace: usize): void {
  networkAddress = network;
  useEvalWorkspace(workspace);
}

/** For the side to move; a pawn is about 90. */
export function evaluate(position: Position): i32 {
  if (networkAddress == 0) return handcraftedValue(position);
  const network = changetype<Network>(networkAddress);
  if (network.head == Head.Linear) return linearOutput(network, position, scratch) / network.divisor;
  const side = position.side;
  let output: i32;
  if (network.head == Head.Stacked) output = stackedOutput(network, position, scratch);
  else {
    updateAccumulator(network, position, BLACK);
    updateAccumulator(network, position, WHITE);
    output =
      network.head == Head.Squared
        ? squaredOutput(network, position)
        : denseOutput(network, position.accumulatorOf(side), position.accumulatorOf(opponent(side)), scratch);
  }
  // Each view is checked on its own turn. A release build would still compute an assertion's argument.
  if (!ASC_NO_ASSERT) assert(isAccumulatorExact(network, position, side));
  return output / network.divisor;
}

/** Whether the network is a small one, to whose values the search adds the tactical term. @inline */
export function takesTactics(): bool {
  return networkAddress != 0 && changetype<Network>(networkAddress).takesTactics != 0;
}

/** Needs `takesTactics`. @inline */
export function evaluateTactics(position: Position): i32 {
  const network = changetype<Network>(networkAddress);
  const value = cachedTacticalValue(position, network);
  if (!ASC_NO_ASSERT) assert(value == tacticalValue(position, network));
  return value;
}

/** Says that `position`, which follows a real move, will probably be evaluated soon. @inline */
export function expectEvaluation(position: Position): void {
  if (networkAddress != 0) touchRows(changetype<Network>(networkAddress), position);
}
