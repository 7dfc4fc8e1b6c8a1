// The flags of the commands that search in this process.
import { availableParallelism } from "node:os";
import type { Notice } from "../../base/notice.ts";
import { NOTICES } from "../../engine/notices.ts";
import { OPTIONS } from "../../engine/options.ts";
import { type Evaluation, resolveEvaluation } from "../../node/evaluation.ts";
import { openNetworkFile } from "../../node/network-files.ts";
import { warn } from "../../node/terminal.ts";
import { MAX_DEPTH } from "../../shogi/score.ts";
import type { EvalOptions } from "../../wasm/network/eval-options.ts";
import { namesNetworkFile, recogniseNetwork } from "../../wasm/network/load.ts";
import { oneText, wholeNumber } from "./values.ts";

/** They win over a network's eval_options.txt. */
export const NETWORK_OPTIONS = {
  "fv-scale": {
    ...wholeNumber("--fv-scale", "FV_SCALE for a YaneuraOu network", 1, OPTIONS.fvScale.max),
    defaultDescription: `from eval_options.txt, or ${OPTIONS.fvScale.default}`,
  },
  "eval-shape": oneText("The shape of an SFNN, such as SFNN_ka2_2048_8_64_progress8; by default it is inferred"),
};

export const SEED_OPTION = { ...wholeNumber("--seed", "Fixes every random choice", 0), default: 1 };

export const EVAL_OPTIONS = {
  eval: oneText("A network file, a folder with nn.bin, `lite` or `handcrafted`; by default the built-in network"),
  ...NETWORK_OPTIONS,
};

export function tell({ message }: Notice): void {
  warn(message);
}

/** Refuses a bad network before any work begins, and says what was inferred about a good one. */
export function evaluationOf(args: EvalOptions & { eval?: string | undefined }): Evaluation {
  const evaluation = resolveEvaluation(args.eval ?? "", args, tell);
  if (!namesNetworkFile(evaluation.evalDir)) return evaluation;
  const file = openNetworkFile(evaluation.evalDir);
  const { kind, description, warning } = recogniseNetwork(file, evaluation.evalShape);
  if (kind === "sfnn" || file.evalOptions) tell(NOTICES.networkChosen(description, file.name, evaluation.fvScale));
  if (warning) tell(NOTICES.networkWarning(warning));
  return evaluation;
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
