// The flags of the commands that search in this process.
import { availableParallelism } from "node:os";
import { OPTIONS } from "../../engine/options.ts";
import type { Evaluation } from "../../node/evaluation.ts";
import { MAX_DEPTH } from "../../shogi/score.ts";
import { oneText, wholeNumber } from "./values.ts";

export const FV_SCALE_OPTION = {
  ...wholeNumber("--fv-scale", "FV_SCALE for a YaneuraOu network", 1, OPTIONS.fvScale.max),
  default: OPTIONS.fvScale.default,
};

export const SEED_OPTION = { ...wholeNumber("--seed", "Fixes every random choice", 0), default: 1 };

export const EVAL_OPTIONS = {
  eval: oneText("A network file, a folder with nn.bin, or `handcrafted`; by default the built-in network"),
  "fv-scale": FV_SCALE_OPTION,
};

export function evaluationOf(args: { eval?: string | undefined; fvScale: number }): Evaluation {
  return { evalDir: args.eval ?? "", fvScale: args.fvScale };
}

export const SEARCH_OPTIONS = {
  ...EVAL_OPTIONS,
  nodes: wholeNumber("--nodes", "Nodes of each search"),
  depth: wholeNumber("--depth", "Depth of each search", 1, MAX_DEPTH),
  concurrency: {
    ...wholeNumber("--concurrency", "Searches at once", 1, 1024),
    default: availableParallelism(),
    defaultDescription: "all cores",
  },
};
