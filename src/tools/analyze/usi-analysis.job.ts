// A review's searches by any USI engine.
import { InputError, messageOf, quote } from "../../base/errors.ts";
import { loadCore } from "../../node/platform.ts";
import type { PositionAnswer } from "../../review/types.ts";
import { formatMove } from "../../shogi/move.ts";
import { DEFAULT_RULES } from "../../shogi/rules.ts";
import type { ReportedScore } from "../../shogi/score.ts";
import { Board } from "../../wasm/board.ts";
import { Clock } from "../arena/clock.ts";
import { EnginePool } from "../arena/engine-pool.ts";
import { EngineFailure } from "../arena/engine-process.ts";
import { legalPart } from "../arena/legal-line.ts";
import { type Answer, LAB_DEFAULTS, type UsiEngine } from "../arena/usi-engine.ts";
import { type InfoLine, matePlies } from "../arena/usi-replies.ts";
import type { JobHandler } from "../kit/job.ts";
import { DECLARATION, type SearchJob, type UsiPositionJob } from "./searcher.ts";

/** From `stop` to `bestmove`. */
const STOP_TIMEOUT_MS = 30_000;
/** Some engines give no score for a forced move, or when they resign. The position after it then has to tell. */
const MAX_UNSCORED_PLIES = 4;

function reported({ score, moves }: InfoLine): ReportedScore {
  const plies = matePlies(score);
  if (plies === undefined) return { type: "cp", value: score };
  return { type: "mate", value: Math.sign(score) * (plies || Math.max(1, moves.length)) };
}

function onePlyEarlier({ type, value }: ReportedScore): ReportedScore {
  return { type, value: type === "cp" ? -value || 0 : value > 0 ? -value - 1 : 1 - value };
}

/** Not all engines know `go movetime`, and under `byoyomi` they keep margins of their own. All know `stop`. */
async function ask(
  engine: UsiEngine,
  { position, moveTime, nodes, depth }: SearchJob,
  onLine: (line: InfoLine) => void,
): Promise<Answer> {
  const clock = new Clock({ ...(nodes && { nodes }), ...(depth && { depth }) });
  const timer = moveTime === undefined ? undefined : setTimeout(() => engine.process.send("stop"), moveTime);
  const timeout = moveTime === undefined ? clock.allowance : moveTime + STOP_TIMEOUT_MS;
  return engine
    .search(position, clock.goArguments(clock, clock) || "infinite", timeout, onLine)
    .finally(() => clearTimeout(timer));
}

async function examine(engine: UsiEngine, board: Board, job: SearchJob, unscoredPlies = 0): Promise<PositionAnswer> {
  if (!board.setGame(job.position).hasLegalMove()) return { lines: [], nodes: 0 };
  if (board.enteringKingWin(DEFAULT_RULES.enteringKing)) return DECLARATION;
  const latest: InfoLine[] = [];
  const { move, nodes = 0 } = await ask(engine, job, (line) => {
    const old = latest[line.rank - 1];
    const isBetterKnown = !old || old.isBound || !line.isBound;
    if (line.rank <= (job.multiPv ?? 1) && isBetterKnown && line.moves.length >= Math.min(1, old?.moves.length ?? 0))
      latest[line.rank - 1] = line;
  });
  const lines = latest
    .map((line, index) => ({
      moves: legalPart(board, line.moves.length === 0 && index === 0 ? [move] : line.moves).map(formatMove),
      score: reported(line),
      depth: line.depth ?? 0,
    }))
    .filter(({ moves }) => moves.length > 0)
    .filter(({ moves }, index, all) => all.findIndex((other) => other.moves[0] === moves[0]) === index);
  if (lines.length > 0) return { lines, nodes };

  if (unscoredPlies === MAX_UNSCORED_PLIES) throw new InputError("it gives no scores");
  const [played] = move === "resign" ? board.legalMoves() : legalPart(board, [move]);
  if (played === undefined) throw new InputError(`it chose the illegal move ${quote(move)} in ${board.sfen}`);
  const position = board.push(played).toGameLine();
  const [next] = (await examine(engine, board, { ...job, position }, unscoredPlies + 1)).lines;
  const score = onePlyEarlier(next?.score ?? { type: "mate", value: 0 });
  return { lines: [{ moves: [formatMove(played), ...(next?.moves ?? [])], score, depth: next?.depth ?? 1 }], nodes };
}

export default function (): JobHandler<UsiPositionJob, PositionAnswer> {
  const board = new Board(loadCore());
  const pool = new EnginePool();
  /** The number of lines that each process is set to. */
  const lineCounts = new WeakMap<UsiEngine, number>();
  return {
    async run({ spec, hashMegabytes, search }) {
      const [engine] = (await pool.take([spec])) as [UsiEngine];
      const { multiPv = 1 } = search;
      try {
        if (lineCounts.get(engine) !== multiPv) {
          const lines = { MultiPV: String(multiPv), USI_MultiPV: String(multiPv) };
          const defaults = { ...LAB_DEFAULTS, ...lines, USI_Hash: String(hashMegabytes), PvInterval: "0" };
          await engine.newGame(spec.options, DEFAULT_RULES, defaults);
          lineCounts.set(engine, multiPv);
        }
        return await examine(engine, board, search);
      } catch (error) {
        if (!(error instanceof EngineFailure || error instanceof InputError)) throw error;
        throw new InputError(`${spec.name}: ${messageOf(error)}`);
      }
    },
    close: () => pool.close(),
  };
}
