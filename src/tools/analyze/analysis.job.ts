import { loadEvaluation } from "../../node/evaluation.ts";
import { loadCore } from "../../node/platform.ts";
import type { PositionAnswer } from "../../review/types.ts";
import { formatMove } from "../../shogi/move.ts";
import { DEFAULT_RULES } from "../../shogi/rules.ts";
import { reportScore } from "../../shogi/score.ts";
import { Board } from "../../wasm/board.ts";
import { LocalSearch } from "../../wasm/local-search.ts";
import type { SearchLine } from "../../wasm/searcher.ts";
import type { JobHandler } from "../kit/job.ts";
import { LocalSolver } from "../kit/local-solver.ts";
import type { SearchTools } from "../kit/searching.ts";
import { DECLARATION, type EngineSettings, type JobAnswer, type PositionJob, type SearchJob } from "./searcher.ts";

/** Room for the nodes that a review gives the solver. */
const SOLVER_TABLE_BYTES = 2 ** 23;

type Tools = SearchTools & { solver: LocalSolver };

function setUp(engine: EngineSettings): Tools {
  const core = loadCore();
  const search = new LocalSearch(core, engine.hashMegabytes, loadEvaluation(core, engine));
  return { board: new Board(core), search, solver: new LocalSolver(core) };
}

function describe({ moves, score, depth }: SearchLine): PositionAnswer["lines"][number] {
  return {
    moves: moves.map(formatMove),
    score: reportScore(score),
    depth,
  };
}

function examine(board: Board, search: LocalSearch, { moveTime, nodes, depth, multiPv }: SearchJob): PositionAnswer {
  if (board.enteringKingWin(DEFAULT_RULES.enteringKing)) return DECLARATION;
  const deadline = performance.now() + (moveTime ?? Infinity);
  // The result must not depend on what this thread searched before.
  search.clear();
  let lastExact: SearchLine[] | undefined;
  const outcome = search.search(board, {
    nodes,
    depth,
    lineCount: multiPv,
    shouldStop: () => performance.now() >= deadline,
    onLines: (lines) => void (lastExact = lines[0]?.bound === "exact" ? lines : lastExact),
  });
  // A search that stops in mid-iteration may know only a bound.
  const lines = outcome.lines[0]?.bound === "exact" ? outcome.lines : (lastExact ?? outcome.lines);
  return { lines: lines.map(describe), nodes: outcome.nodes };
}

export default function (): JobHandler<PositionJob, JobAnswer> {
  let current: { key: string; engine: Tools } | undefined;
  return {
    async run(job) {
      const key = JSON.stringify(job.engine);
      if (current?.key !== key) current = { key, engine: setUp(job.engine) };
      const { board, search, solver } = current.engine;
      if ("search" in job) return examine(board.setGame(job.search.position), search, job.search);
      const { sfen, nodes, level } = job.mate;
      const { status, line } = await solver.solve(sfen, {
        level,
        nodeLimit: nodes,
        tableBytes: SOLVER_TABLE_BYTES,
      });
      return { status, moves: line };
    },
  };
}
