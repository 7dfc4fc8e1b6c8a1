// The strategies that the engine can be asked to play, and its scale of strength.
export const STATIC_STRATEGIES = ["Yagura", "BishopExchange", "DoubleWing", "ClimbingSilver"] as const;
export const RANGING_STRATEGIES = ["FourthFileRook", "ThirdFileRook", "CentralRook", "OpposingRook"] as const;
export const STRATEGIES = ["None", "Random", "StaticRook", ...STATIC_STRATEGIES, ...RANGING_STRATEGIES] as const;
export type StrategyName = (typeof STRATEGIES)[number];

export const FULL_STRENGTH = 1000;
/** Below full strength, which is the step after the last. */
export const STEPS = 40;

/** Steps count from 1. */
export function strengthOfStep(step: number): number {
  return ((step - 1) * FULL_STRENGTH) / STEPS;
}
