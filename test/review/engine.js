// The engine of `tsubame analyze`, on the calling thread.
import { resolveEvaluation } from "../../src/node/evaluation.ts";
import analysisJob from "../../src/tools/analyze/analysis.job.ts";
import { engineThrough } from "../../src/tools/analyze/searcher.ts";

export const engine = engineThrough(analysisJob(), { ...resolveEvaluation("", {}), hashMegabytes: 1 }, "MinLength");
