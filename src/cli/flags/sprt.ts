import type { InferredOptionTypes } from "yargs";
import { InputError, quote } from "../../base/errors.ts";
import type { SprtPlan } from "../../tools/match/statistics.ts";
import { oneText } from "./values.ts";

const MAX_ELO = 1000;

export const SPRT_FLAGS = {
  sprt: oneText("Test ELO0,ELO1 for the first engine, such as 0,30, and stop at a decision"),
  alpha: { ...oneText("The chance that the SPRT accepts ELO1 when ELO0 is true"), default: "0.05" },
  beta: { ...oneText("The chance that the SPRT accepts ELO0 when ELO1 is true"), default: "0.05" },
};

function errorRate(flag: string, text: string): number {
  if (Number(text) > 0 && Number(text) < 0.5) return Number(text);
  throw new InputError(`${flag} must be above 0 and below 0.5, not ${quote(text)}`);
}

export function sprtOf({ sprt, alpha, beta }: InferredOptionTypes<typeof SPRT_FLAGS>): SprtPlan | undefined {
  if (sprt === undefined) return undefined;
  const [elo0 = NaN, elo1 = NaN, extra] = sprt
    .trim()
    .split(/[\s,:]+/)
    .map((word) => Number(word || NaN));
  if (!(-MAX_ELO <= elo0 && elo0 < elo1 && elo1 <= MAX_ELO) || extra !== undefined)
    throw new InputError(`--sprt must be two rising Elo values within ±${MAX_ELO}, such as 0,30, not ${quote(sprt)}`);
  return { elo0, elo1, alpha: errorRate("--alpha", alpha), beta: errorRate("--beta", beta) };
}
