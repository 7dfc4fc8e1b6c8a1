// Finds the next move of a strategy. Nothing is remembered between moves: the plan in use is the one that the moves so far fit best.
import { pick, type Random } from "../../base/random.ts";
import { matches, seenBy } from "../../shogi/formations/pattern.ts";
import { isDrop, isPromotion, type Move, originOf, targetOf } from "../../shogi/move.ts";
import { type Color, colorOf, HAND_TYPES, makePiece, opponent, ROOK, typeOf, unpromoted } from "../../shogi/pieces.ts";
import { fromCentipawns, isMateScore } from "../../shogi/score.ts";
import type { Setup } from "../../shogi/setup.ts";
import type { StrategyName } from "../../shogi/strategies.ts";
import type { Board } from "../../wasm/board.ts";
import type { SearchLine } from "../../wasm/searcher.ts";
import { type Plan, plansFor, type Step } from "./plans.ts";

/** By then the fight has begun, whatever is left of the plan. */
export const LAST_PLANNED_PLY = 60;
const STAGES_AHEAD = 3;
/** How much worse than the best a planned move may be: in any case, if it loses no material, and if it is also essential. */
const MARGINS = { any: fromCentipawns(100), even: fromCentipawns(300), essential: fromCentipawns(500) };
/** In pawns, by unpromoted type. */
const WORTH = [0, 1, 3, 4, 5, 8, 10, 6, 0];
const OTHERS_PROMOTION = 2;

/** A short search of some moves, which gives the best `lineCount` of them. */
export type Glance = (moves: Move[], depth: number, lineCount: number) => Promise<SearchLine[]>;

interface Option {
  move: Move;
  isEssential: boolean;
}

function isStep(move: Move, { type, from, to }: Step, side: Color): boolean {
  const origin = from === undefined ? type : seenBy(side, from);
  return isDrop(move) === (from === undefined) && originOf(move) === origin && targetOf(move) === seenBy(side, to);
}

function choosePlan(strategy: StrategyName, fitOf: (plan: Plan) => number, random: Random): Plan {
  const groups = plansFor(strategy).map((plans) => plans.map((plan) => ({ plan, fit: fitOf(plan) })));
  const best = Math.max(...groups.flat().map(({ fit }) => fit));
  const fitting = groups.map((group) => group.filter(({ fit }) => fit === best)).filter((group) => group.length > 0);
  return pick(pick(fitting, random)!, random)!.plan;
}

/** The moves that the plan offers now, by stage. */
function optionsOf(board: Board, legal: Move[], strategy: StrategyName, random: Random): Option[][] {
  const { side, length } = board;
  const setup = board.toSetup();
  const own = board.moves.flatMap((move, index) =>
    (length - index) % 2 === 0 && !isDrop(move)
      ? [{ move, type: typeOf(board.toSetup(index).squares[originOf(move)]!) }]
      : [],
  );
  const follows = ({ move, type }: (typeof own)[number], step: Step): boolean =>
    type === step.type && isStep(move, step, side);
  const wasPlayed = (step: Step): boolean => own.some((played) => follows(played, step));
  /** Many plans share their later moves, so those count only once the rook has gone where this plan wants it. */
  function fitOf(plan: Plan): number {
    const swing = plan.findIndex((stage) =>
      stage.some((step) => step.type === ROOK && step.isEssential && !wasPlayed(step)),
    );
    const steps = plan.slice(0, swing + 1 || Infinity).flat();
    return own.filter((played) => steps.some((step) => follows(played, step))).length;
  }
  function offer(step: Step): Option[] {
    const isThere = step.from === undefined || setup.squares[seenBy(side, step.from)] === makePiece(side, step.type);
    if (!isThere || wasPlayed(step) || !matches(setup, opponent(side), step.condition)) return [];
    if (step.isCapture && !setup.squares[seenBy(side, step.to)]) return [];
    const moves = legal.filter((move) => isStep(move, step, side));
    const move = moves.find(isPromotion) ?? moves[0];
    return move ? [{ move, isEssential: step.isEssential }] : [];
  }
  const stages = choosePlan(strategy, fitOf, random)
    .map((stage) => stage.flatMap(offer))
    .filter((options) => options.length > 0);
  const waitedFor = stages.findIndex((options) => options.some(({ isEssential }) => isEssential));
  return stages.slice(0, Math.min(STAGES_AHEAD, waitedFor + 1 || Infinity));
}

/** What `side` owns, less what it has let the opponent promote. */
function materialOf(side: Color, { squares, hands }: Setup): number {
  const onBoard = squares.reduce((sum, piece) => {
    const type = unpromoted(typeOf(piece));
    return sum + (colorOf(piece) === side ? WORTH[type]! : type === typeOf(piece) ? 0 : -OTHERS_PROMOTION);
  }, 0);
  return HAND_TYPES.reduce((sum, type) => sum + hands[side][type]! * WORTH[type]!, onBoard);
}

/** For the side to move, at the end of the line. */
function materialAfter(board: Board, { moves }: SearchLine): number {
  const { side } = board;
  for (const move of moves) board.push(move);
  const setup = board.toSetup();
  board.pop(moves.length);
  return materialOf(side, setup);
}

export interface PlanRequest {
  board: Board;
  legal: Move[];
  strategy: StrategyName;
  /** Of the searches that tell whether a planned move is safe. */
  depth: number;
  glance: Glance;
  random: Random;
}

/** Undefined if the plan is finished, or has to wait for something more urgent. */
export async function followPlan({
  board,
  legal,
  strategy,
  depth,
  glance,
  random,
}: PlanRequest): Promise<SearchLine | undefined> {
  if (board.ply > LAST_PLANNED_PLY) return undefined;
  const stages = optionsOf(board, legal, strategy, random);
  const [best] = stages.length > 0 ? await glance(legal, depth, 1) : [];
  if (!best || isMateScore(best.score)) return undefined;
  const afterBest = materialAfter(board, best);
  // An essential move may pass up a gain, but not a recapture.
  const held = Math.min(afterBest, materialOf(board.side, board.toSetup(Math.max(board.length - 1, 0))));
  for (const options of stages) {
    while (options.length > 0) {
      const [{ move, isEssential }] = options.splice(Math.floor(random() * options.length), 1) as [Option];
      const [line] = move === best.moves[0] ? [best] : await glance([move], depth, 1);
      if (!line) return undefined;
      const keepsMaterial = materialAfter(board, line) >= (isEssential ? held : afterBest);
      const margin = !keepsMaterial ? MARGINS.any : isEssential ? MARGINS.essential : MARGINS.even;
      if (best.score - line.score <= margin) return line;
    }
  }
  return undefined;
}
