import { pickWeighted, type Random, seededRandom } from "../../base/random.ts";
import { BLACK } from "../../shogi/pieces.ts";
import { DEFAULT_RULES } from "../../shogi/rules.ts";
import { toCentipawns } from "../../shogi/score.ts";
import { findEnding } from "../../wasm/ending.ts";
import type { JobHandler } from "../kit/job.ts";
import { searchToolCache, type SearchTools } from "../kit/searching.ts";
import type { Attempt, OpeningJob } from "./openings.ts";

const CANDIDATES = 6;
/** Each move's search, as a share of the one that judges the opening. */
const MOVE_SHARE = 1 / 10;
/** In centipawns: a move this much worse than the best is chosen 1/e times as often. */
const TEMPERATURE = 50;
const WORST_LOSS = 150;

/** In centipawns. */
function scoreForBlack({ board, search }: SearchTools, nodes: number): number {
  const score = toCentipawns(search.search(board, { nodes }).lines[0]!.score);
  return board.side === BLACK ? score : -score;
}

function playPlausibleMove({ board, search }: SearchTools, nodes: number, random: Random): void {
  const { lines } = search.search(board, { nodes, lineCount: CANDIDATES });
  const losses = lines.map(({ score }) => toCentipawns(lines[0]!.score - score));
  const weights = losses.map((loss) => (loss > WORST_LOSS ? 0 : Math.exp(-loss / TEMPERATURE)));
  board.push(lines[pickWeighted(weights, random)]!.moves[0]!);
}

export default function openingHandler(): JobHandler<OpeningJob, Attempt> {
  const toolsFor = searchToolCache();
  return {
    run({ evaluation, seed, index, start, plies, nodes, balance, keepsLevel }) {
      const tools = toolsFor(evaluation, nodes);
      const board = tools.board.setGame(start);
      const random = seededRandom(seed, index);
      tools.search.clear();
      const level = keepsLevel ? scoreForBlack(tools, nodes) : 0;
      for (let ply = 0; ply < plies; ply++) {
        playPlausibleMove(tools, Math.ceil(nodes * MOVE_SHARE), random);
        if (findEnding(board, DEFAULT_RULES)) return {};
      }
      if (board.inCheck || Math.abs(scoreForBlack(tools, nodes) - level) > balance) return {};
      return { opening: board.toGameLine(), position: board.sfen.replace(/ \d+$/, "") };
    },
  };
}
