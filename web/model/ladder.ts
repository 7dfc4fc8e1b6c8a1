// Which step to play next.
import { FULL_STEP } from "./settings.ts";
import type { Entry } from "./entries.ts";

/** A run of the same result moves faster, so that a new player soon finds their step. */
const LONGEST_STRIDE = 3;

/** Up after a win and down after a loss. Undefined before the first game that counts. */
export function suggestedStep(entries: readonly Entry[]): number | undefined {
  const results = entries.flatMap(({ rated }) => rated ?? []).sort((a, b) => b.endedAt - a.endedAt);
  const [last] = results;
  if (!last) return undefined;
  const run = results.findIndex(({ outcome }) => outcome !== last.outcome);
  const stride = Math.min(LONGEST_STRIDE, run < 0 ? results.length : run);
  return Math.max(1, Math.min(FULL_STEP, last.step + { win: stride, loss: -stride, draw: 0 }[last.outcome]));
}
