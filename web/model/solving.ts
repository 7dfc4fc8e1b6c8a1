// The user solves a mate problem, and the engine defends.
import { batch } from "@preact/signals";
import { Color, type ImmutableNode, type Move, Record as GameRecord } from "tsshogi";
import type { MateMoveResult, MateResult } from "../../src/library/shared/types.ts";
import type { Solving } from "./mode.ts";
import { readLine } from "./moves.ts";
import { positionOf } from "./nodes.ts";
import type { Store } from "./store.ts";

export function startSolving(store: Store, problem: ImmutableNode): void {
  const record = new GameRecord(positionOf(problem));
  const wasFlipped = store.exercise?.wasFlipped ?? store.settings.value.flipped;
  batch(() => {
    store.mode.value = {
      kind: "solving",
      record,
      question: record.first,
      stage: "preparing",
      best: [],
      plies: 0,
      wasFlipped,
    };
    store.configure({ flipped: problem.nextColor === Color.WHITE });
    store.announcement.value = undefined;
  });
}

/** Lays `line` out from the question, in place of any other, and shows its first `shown` moves. */
function lay({ record, question }: Solving, line: readonly string[], shown = line.length): void {
  record.gotoNode(question);
  record.removeNextMove();
  for (const move of readLine(positionOf(question), line)) record.append(move);
  record.goto(question.ply + shown);
}

export function takeSolution(store: Store, solving: Solving, result: MateResult): void {
  const { moves } = result.tsume ?? result;
  const stage = ({ mate: "asking", nomate: "noMate", timeout: "tooHard" } as const)[result.status];
  store.mode.value = { ...solving, stage, best: moves, plies: moves.length };
}

export function attempt(store: Store, solving: Solving, move: Move): void {
  lay(solving, [move.usi]);
  store.mode.value = { ...solving, stage: "judging" };
}

export function takeDefence(store: Store, solving: Solving, move: string, result: MateMoveResult): void {
  const { status, isCheck, defence } = result;
  lay(solving, defence ? [move, defence] : [move]);
  if (status === "mate" && defence) {
    const best = (result.tsume ?? result).moves.slice(2);
    store.mode.value = { ...solving, stage: "asking", question: solving.record.current, best };
  } else {
    const stage = ({ mate: "solved", nomate: isCheck ? "escaped" : "noCheck", timeout: "unknown" } as const)[status];
    store.mode.value = { ...solving, stage };
  }
}

export function tryAgain(store: Store, solving: Solving): void {
  lay(solving, []);
  store.mode.value = { ...solving, stage: "asking" };
}

export function reveal(store: Store, solving: Solving): void {
  lay(solving, solving.best, 1);
  store.mode.value = { ...solving, stage: "revealed" };
}
