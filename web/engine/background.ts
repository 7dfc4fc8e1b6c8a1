// Analyses the stored games and makes problems of them, when the engine has nothing else to do.
import { computed, signal } from "@preact/signals";
import type { Engine } from "../../src/library/shared/types.ts";
import { legalLine, mainNodes } from "../../src/records/game.ts";
import { analyzeGame, assembleAnalysis } from "../../src/review/analyze-game.ts";
import { digestOf } from "../../src/review/player/digest.ts";
import { candidatesOf, confirmProblem } from "../../src/review/player/problems.ts";
import type { Problem } from "../../src/review/player/types.ts";
import { REPORT_NODES } from "../../src/review/player/report.ts";
import type { Evaluation, Side } from "../../src/review/types.ts";
import { awaitsAnalysis, type Entry, ownSide } from "../model/entries.ts";
import { reviewedPart } from "../model/stored-analysis.ts";
import { entries, player, storageTrouble } from "../storage/catalogue.ts";
import { keepAnalysis, keepProblems, readGame } from "../storage/games.ts";
import type { Job } from "./jobs.ts";

/** Games whose records cannot be read. */
const givenUp = signal<readonly string[]>([]);
/** What was found before other work took the engine. */
let unfinished: { identity: string; evaluations: Evaluation[] } | undefined;

/** The game that this tab is working on, and how many of its positions are done. */
export const backgroundProgress = signal<{ id: string; done: number } | undefined>();

function unminedSide(entry: Entry): Side | undefined {
  const side = entry.digest && ownSide(entry, player.value);
  return side && !entry.mined.includes(side) ? side : undefined;
}

/** Problems come first, so that there is something to practise soon. Then the newest games. */
export const backlog = computed(() => {
  const usable = entries.value.filter(({ id }) => !givenUp.value.includes(id));
  const newestFirst = (a: Entry, b: Entry): number => ((a.facts.date ?? "") < (b.facts.date ?? "") ? 1 : -1);
  return [...usable.filter(unminedSide), ...usable.filter(awaitsAnalysis).sort(newestFirst)];
});

async function workOn(entry: Entry, engine: Engine, signal: AbortSignal): Promise<void> {
  const { id, identity } = entry;
  const stored = await readGame(id).catch(() => undefined);
  if (!stored) return void (givenUp.value = [...givenUp.value, id]);
  const line = legalLine(stored.study.record);
  const reviewed = reviewedPart(mainNodes(stored.study.record)).slice(0, line.moves.length + 1);
  const side = unminedSide(entry);
  if (side) {
    backgroundProgress.value = { id, done: reviewed.length };
    const problems: Problem[] = [];
    for (const candidate of candidatesOf(line, assembleAnalysis(line, reviewed), side)) {
      const problem = await confirmProblem(candidate, { engine, nodes: REPORT_NODES, signal });
      if (problem) problems.push(problem);
    }
    await keepProblems(entry, side, problems);
    return;
  }
  if (unfinished?.identity !== identity) unfinished = { identity, evaluations: reviewed };
  const { evaluations } = unfinished;
  const analysis = await analyzeGame(line, engine.search, {
    nodes: REPORT_NODES,
    solveMate: engine.solveMate,
    earlier: evaluations,
    signal,
    onPosition: (position, review) => (backgroundProgress.value = { id, done: evaluations.push({ position, review }) }),
  });
  await keepAnalysis(entry, evaluations, digestOf(line, analysis));
}

export function backgroundJob(): Job | undefined {
  if (backlog.value.length === 0 || storageTrouble.value) return undefined;
  return {
    key: [backlog],
    async run(engine, signal) {
      async function work(): Promise<void> {
        try {
          while (!signal.aborted && backlog.value[0]) await workOn(backlog.value[0], engine, signal);
        } finally {
          backgroundProgress.value = undefined;
        }
      }
      // One tab at a time. Over plain HTTP there are no locks, and two tabs only repeat each other's work.
      await (navigator.locks ? navigator.locks.request("tsubame-background", { signal }, work) : work());
    },
  };
}
