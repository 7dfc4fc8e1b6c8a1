// The options that selfplay, data and train share.
import { availableParallelism } from "node:os";
import { InputError, quote } from "../../base/errors.ts";
import { MAX_DEPTH } from "../../shogi/score.ts";
import { OPTIONS } from "../../engine/options.ts";
import { oneText, wholeNumber } from "../command.ts";

/** A yargs option that takes a number in a range. */
export function realNumber(name: string, describe: string, min = 0, max = 1) {
  const coerce = (given: unknown): number => {
    const text = String(Array.isArray(given) ? given.at(-1) : given);
    const value = text.trim() === "" ? NaN : Number(text);
    if (value >= min && value <= max) return value;
    throw new InputError(`${name} must be a number from ${min} to ${max}, not ${quote(text)}`);
  };
  return { describe, type: "string", requiresArg: true, coerce } as const;
}

export const FV_SCALE_OPTION = {
  ...wholeNumber("--fv-scale", "FV_SCALE for a YaneuraOu network", 1, OPTIONS.fvScale.max),
  default: OPTIONS.fvScale.default,
};

export const SEED_OPTION = { ...wholeNumber("--seed", "Fixes every random choice", 0), default: 1 };

export const SEARCH_OPTIONS = {
  eval: oneText("A network file, a folder with nn.bin, or `handcrafted`; by default the built-in network"),
  "fv-scale": FV_SCALE_OPTION,
  nodes: wholeNumber("--nodes", "Nodes of each search"),
  depth: wholeNumber("--depth", "Depth of each search", 1, MAX_DEPTH),
  concurrency: {
    ...wholeNumber("--concurrency", "Searches at once", 1, 1024),
    default: availableParallelism(),
    defaultDescription: "all cores",
  },
};
