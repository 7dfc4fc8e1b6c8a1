// The engine as the judge of practice.
import { judgeMateMove, judgeMove } from "../../src/review/player/problems.ts";
import { REPORT_NODES } from "../../src/review/player/report.ts";
import { graded } from "../model/drills.ts";
import type { Practising } from "../model/mode.ts";
import { takeVerdict } from "../model/practice.ts";
import type { Store } from "../model/store.ts";
import { keepDrill } from "../storage/games.ts";
import type { Job } from "./jobs.ts";

/** A reply that came at once would hide the player's own move. */
const SHORTEST_REPLY_MS = 400;

export function replyDelay(): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, SHORTEST_REPLY_MS));
}

/** Sets when the problem comes back, unless an earlier answer has. */
export function grade(practice: Practising, isRight: boolean): Practising {
  if (practice.isGraded) return practice;
  const drill = graded(practice.drill, isRight);
  // A failure to store it has its own sign.
  keepDrill(drill).catch(() => undefined);
  return { ...practice, drill, isGraded: true };
}

export function judgeJob(store: Store, practice: Practising): Job {
  const { problem } = practice.drill;
  const move = practice.line[0]!;
  return {
    key: [practice],
    async run(engine, signal) {
      const referee = { engine, nodes: REPORT_NODES, signal };
      const isMate = problem.kind === "mate";
      const [verdict] = await Promise.all([
        isMate ? judgeMateMove(practice.question.sfen, move, referee) : judgeMove(problem, move, referee),
        replyDelay(),
      ]);
      if (signal.aborted) return;
      const goesOn = isMate && verdict.isRight && verdict.line.length > 1;
      takeVerdict(store, goesOn ? practice : grade(practice, verdict.isRight), verdict);
    },
  };
}
