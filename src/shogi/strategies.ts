// The strategies that the engine can be asked to play, and its scale of strength.
export const STATIC_STRATEGIES = ["Yagura", "BishopExchange", "DoubleWing", "ClimbingSilver"] as const;
export const RANGING_STRATEGIES = ["FourthFileRook", "ThirdFileRook", "CentralRook", "OpposingRook"] as const;
export const STRATEGIES = ["None", "Random", "StaticRook", ...STATIC_STRATEGIES, ...RANGING_STRATEGIES] as const;
export type StrategyName = (typeof STRATEGIES)[number];

export const FULL_STRENGTH = 1300;
/** The board's. The step after the last is full strength. */
export const STEPS = 40;
const STEP_SIZE = 25;

/** Steps count from 1. */
export function strengthOfStep(step: number): number {
  return step > STEPS ? FULL_STRENGTH : (step - 1) * STEP_SIZE;
}

export function nearestStep(strength: number): number {
  return strength >= FULL_STRENGTH ? STEPS + 1 : Math.min(STEPS, Math.round(strength / STEP_SIZE) + 1);
}

/** Of a `SkillLevel`, 0 to 20. It keeps each level about as strong as it was in the first release. */
export function strengthOfLevel(level: number): number {
  return 100 + 60 * level;
}
