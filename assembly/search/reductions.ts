import { REDUCTION_BASE, REDUCTION_SCALE } from "./parameters";

/** Reductions are in 1/1024 ply. */
export const PLY_SHIFT = 10;
export const ONE_PLY = 1 << PLY_SHIFT;

const LOG_COUNT = 640;
/** 64 × ln(n) */
const LOGS = memory.data(LOG_COUNT * 2, 64);

export function initReductions(): void {
  // The midpoint sum of 1/x is close enough, and needs no maths library.
  let log: f64 = 0;
  for (let n = 2; n < LOG_COUNT; n++) {
    log += 1 / (<f64>n - 0.5);
    store<u16>(LOGS + (n << 1), <u16>(64 * log + 1.5));
  }
}

/** @inline */
export function baseReduction(depth: i32, moveCount: i32): i32 {
  const logs = <i32>load<u16>(depth << 1, LOGS) * load<u16>(moveCount << 1, LOGS);
  return REDUCTION_BASE + ((logs * REDUCTION_SCALE) >> 12);
}
