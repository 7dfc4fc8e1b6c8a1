// The engine's work on mate problems.
import type { MateResult } from "../../src/library/shared/types.ts";
import type { MateSearch, Solving } from "../model/mode.ts";
import { moveOf, positionOf } from "../model/nodes.ts";
import { takeDefence, takeSolution } from "../model/solving.ts";
import type { Store } from "../model/store.ts";
import type { Job } from "./jobs.ts";
import { replyDelay } from "./practice.ts";

export const MATE_SECONDS = 60;
/** A player waits for the defender's move. */
const DEFENCE_SECONDS = 10;

export function mateJob(store: Store, search: MateSearch): Job {
  const { node, check } = search;
  return {
    key: [search.run],
    async run(engine, signal) {
      function show(result: MateResult, isOver = false): void {
        if (signal.aborted || (result.status !== "mate" && !isOver)) return;
        store.changeBrowsing({ mateSearch: { ...search, result, run: isOver ? undefined : search.run } });
      }
      const level = check ? "UpperBound" : "MinLength";
      const request = { position: node.sfen, moveTime: MATE_SECONDS * 1000, level, signal, onProgress: show } as const;
      const result = await engine.solveMate({ ...request, check, ...(check && { defends: false }) });
      // A side in check that has no mate of its own may be in the middle of being mated.
      const mayBeLost = result.status === "nomate" && !check && !result.defends && positionOf(node).checked;
      const defence = mayBeLost ? await engine.solveMate({ ...request, defends: true }) : undefined;
      show(defence?.status === "mate" ? defence : result, true);
    },
  };
}

export function solvingJob(store: Store, solving: Solving): Job | undefined {
  const { stage, question } = solving;
  if (stage !== "preparing" && stage !== "judging") return undefined;
  const position = question.sfen;
  const move = moveOf(question.next)?.usi;
  return {
    key: [solving],
    async run(engine, signal) {
      if (move === undefined) {
        const result = await engine.solveMate({ position, defends: false, moveTime: MATE_SECONDS * 1000, signal });
        if (!signal.aborted) takeSolution(store, solving, result);
        return;
      }
      // The known solution must not fail for want of time.
      const moveTime = (move === solving.best[0] ? MATE_SECONDS : DEFENCE_SECONDS) * 1000;
      const [result] = await Promise.all([engine.checkMateMove({ position, move, moveTime, signal }), replyDelay()]);
      if (!signal.aborted) takeDefence(store, solving, move, result);
    },
  };
}
