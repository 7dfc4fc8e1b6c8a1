/** Returns numbers in [0, 1), like Math.random. */
export type Random = () => number;

function mix(bits: number): number {
  bits = Math.imul(bits ^ (bits >>> 16), 0x85ebca6b);
  bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
  return bits ^ (bits >>> 16);
}

/** A generator that depends only on its whole-number seeds, such as a run's seed and a game's index. */
export function seededRandom(...seeds: number[]): Random {
  let counter = 0x243f6a88;
  let salt = 0x13198a2e;
  for (const seed of seeds) {
    counter = mix(counter + seed) ^ Math.floor(seed / 2 ** 32);
    salt = mix(salt ^ mix(seed + 0x9e3779b9)) + 1;
  }
  return () => {
    counter = (counter + 0x9e3779b9) | 0;
    return (mix(mix(counter) ^ salt) >>> 0) / 2 ** 32;
  };
}

export function pick<T>(items: readonly T[], random: Random): T | undefined {
  return items[Math.floor(random() * items.length)];
}

/** An index, drawn in proportion to `weights`. */
export function pickWeighted(weights: readonly number[], random: Random): number {
  let rest = random() * weights.reduce((sum, weight) => sum + weight, 0);
  return Math.max(
    0,
    weights.findIndex((weight) => (rest -= weight) < 0),
  );
}

/** Mean 0, deviation 1. */
export function gaussian(random: Random): number {
  return Math.sqrt(-2 * Math.log(1 - random())) * Math.cos(2 * Math.PI * random());
}
