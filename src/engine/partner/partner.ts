// The engine as a sparring partner: at a lower strength, with a chosen strategy, or both.
import type { Random } from "../../base/random.ts";
import type { Move } from "../../shogi/move.ts";
import { strengthOfLevel } from "../../shogi/strategies.ts";
import type { Board } from "../../wasm/board.ts";
import type { SearchLine } from "../../wasm/searcher.ts";
import type { Limits } from "../limits.ts";
import type { OptionSet } from "../option-set.ts";
import { OPTIONS } from "../options.ts";
import { followPlan, type Glance } from "./follow-plan.ts";
import { type Skill, skillAt } from "./skill.ts";
import { matesInOne, weakLines } from "./weak-move.ts";

/** Of the searches that check a planned move. Even a beginner's opening is played with some care. */
const PLAN_DEPTHS = { least: 3, atFullStrength: 10 };

export interface Turn {
  board: Board;
  legal: Move[];
  options: OptionSet;
  limits: Limits;
  glance: Glance;
  random: Random;
}

/** Analysis is never weakened, and follows no plan. */
function isAnalysis(options: OptionSet, limits: Limits): boolean {
  return limits.infinite || options.get(OPTIONS.analyseMode);
}

/** Undefined at full strength. Of the two options, the weaker counts. */
export function skillOf(options: OptionSet, limits: Limits): Skill | undefined {
  const ofSkillLevel = strengthOfLevel(options.get(OPTIONS.skillLevel));
  return isAnalysis(options, limits) ? undefined : skillAt(Math.min(options.get(OPTIONS.strength), ofSkillLevel));
}

export function followsStrategy(options: OptionSet, limits: Limits): boolean {
  return options.get(OPTIONS.strategy) !== "None" && !isAnalysis(options, limits);
}

/** The line to play comes first. Undefined if the move is for the ordinary search to find. */
export async function partnerLines({ options, limits, ...turn }: Turn): Promise<SearchLine[] | undefined> {
  const { board, glance, random } = turn;
  const skill = skillOf(options, limits);
  const hasStrategy = followsStrategy(options, limits);
  const strategy = options.get(OPTIONS.strategy);
  if (!skill) {
    const planned = hasStrategy && (await followPlan({ ...turn, strategy, depth: PLAN_DEPTHS.atFullStrength }));
    return planned ? [planned] : undefined;
  }

  const mates = matesInOne(board, turn.legal);
  const legal = turn.legal.filter((move) => !mates.includes(move));
  const isCareful = random() < skill.care;
  if (mates.length > 0 && (isCareful || legal.length === 0)) return glance(mates, 1, 1);
  const depth = Math.max(PLAN_DEPTHS.least, Math.round(skill.depth));
  const planned = (hasStrategy || isCareful) && (await followPlan({ ...turn, legal, strategy, depth }));
  return planned ? [planned] : weakLines({ ...turn, legal, skill, lineCount: options.get(OPTIONS.multiPv) });
}
