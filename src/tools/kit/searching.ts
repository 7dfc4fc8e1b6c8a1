import { type Evaluation, loadEvaluation } from "../../node/evaluation.ts";
import { loadCore } from "../../node/platform.ts";
import { Board } from "../../wasm/board.ts";
import { LocalSearch } from "../../wasm/local-search.ts";

export interface SearchTools {
  board: Board;
  search: LocalSearch;
}

/** The table is cleared often, so it is no larger than the searches need. */
function hashMegabytes(nodes = 100_000): number {
  return Math.min(64, Math.ceil(nodes / 5000));
}

/** Returns a function that gives a board and a search, and keeps them for as long as it is asked for the same. */
export function searchToolCache(): (evaluation: Evaluation, nodes: number | undefined) => SearchTools {
  let cached: (SearchTools & { key: string }) | undefined;
  return (evaluation, nodes) => {
    const key = JSON.stringify([evaluation, nodes]);
    if (cached?.key === key) return cached;
    const core = loadCore();
    const search = new LocalSearch(core, hashMegabytes(nodes), loadEvaluation(core, evaluation));
    return (cached = { key, board: new Board(core), search });
  };
}
