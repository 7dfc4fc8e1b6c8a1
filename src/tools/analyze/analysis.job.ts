import type { JobHandler } from "../kit/job.ts";
import { Board } from "../../wasm/board.ts";
import { LocalSearch } from "../../wasm/local-search.ts";
import { formatMove } from "../../shogi/move.ts";
import { loadNetwork } from "../../wasm/network/load.ts";
import { DEFAULT_RULES } from "../../shogi/rules.ts";
import { isMateScore, pliesToMate, toCentipawns } from "../../shogi/score.ts";
import type { SearchLine } from "../../wasm/searcher.ts";
import { loadCore, loadDefaultNetwork, readNetworkFile } from "../../node/platform.ts";
import type { PositionAnswer } from "../../review/types.ts";
import type { EngineSettings, PositionJob, PositionResult } from "./searcher.ts";

const DECLARATION: PositionAnswer = {
  lines: [{ moves: ["win"], score: { type: "mate", value: 1 }, depth: 1 }],
  nodes: 0,
};

function setUp({ evalPath, fvScale, hashMegabytes }: EngineSettings) {
  const core = loadCore();
  const loaded = evalPath === undefined ? undefined : loadNetwork(core, readNetworkFile(evalPath));
  loaded?.setScale(fvScale);
  return {
    board: new Board(core),
    search: new LocalSearch(core, hashMegabytes, loaded?.network ?? loadDefaultNetwork(core)),
    warning: loaded?.warning,
  };
}

function describe({ moves, score, depth }: SearchLine): PositionAnswer["lines"][number] {
  return {
    moves: moves.map(formatMove),
    score: isMateScore(score)
      ? { type: "mate", value: pliesToMate(score) }
      : { type: "cp", value: toCentipawns(score) },
    depth,
  };
}

function examine(board: Board, search: LocalSearch, { moveTime, nodes, depth, multiPv }: PositionJob): PositionAnswer {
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

export default function (): JobHandler<PositionJob, PositionResult> {
  let current: { key: string; engine: ReturnType<typeof setUp> } | undefined;
  return {
    run(job) {
      const key = JSON.stringify(job.engine);
      if (current?.key !== key) current = { key, engine: setUp(job.engine) };
      const { board, search, warning } = current.engine;
      return { ...examine(board.setGame(job.position), search, job), warning };
    },
  };
}
