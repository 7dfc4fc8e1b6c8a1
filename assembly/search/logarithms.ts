const LOG_COUNT = 640;
const LOGS = memory.data(LOG_COUNT * 2, 64);

export function initLogarithms(): void {
  // The midpoint sum of 1/x is close enough, and needs no maths library.
  let log: f64 = 0;
  for (let n = 2; n < LOG_COUNT; n++) {
    log += 1 / (<f64>n - 0.5);
    store<u16>(LOGS + (n << 1), <u16>(64 * log + 1.5));
  }
}

/** 64 × ln(n) for a depth or a number of moves, and 0 for 0. @inline */
export function logOf(n: i32): i32 {
  return load<u16>(n << 1, LOGS);
}
