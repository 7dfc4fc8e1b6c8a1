// Weaker play. A low level looks only a little way ahead, and then chooses among its best few moves as if it had
// misjudged them, so its errors are moves that it had some reason to like.
import { pickWeighted, type Random } from "../base/random.ts";
import type { SearchLine } from "../wasm/searcher.ts";
import { FULL_SKILL } from "./options.ts";

export interface Skill {
  depth: number;
  candidates: number;
  /** A move this much worse than the best is chosen 1/e times as often. */
  temperature: number;
}

/** Undefined at full strength. */
export function skillAt(level: number): Skill | undefined {
  if (level >= FULL_SKILL) return undefined;
  return {
    depth: 1 + Math.floor(level * 0.55),
    candidates: Math.max(3, 14 - level),
    temperature: 900 * 0.78 ** level,
  };
}

/** `lines` are best first. */
export function chooseWithSkill(
  lines: readonly SearchLine[],
  { temperature }: Skill,
  random: Random,
): SearchLine | undefined {
  const best = lines[0]?.score ?? 0;
  return lines[
    pickWeighted(
      lines.map((line) => Math.exp((line.score - best) / temperature)),
      random,
    )
  ];
}
