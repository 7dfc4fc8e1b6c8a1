// When each practice problem comes back.
import { type Card, createEmptyCard, fsrs, Rating, State } from "ts-fsrs";
import type { Problem } from "../../src/review/player/types.ts";

export interface Drill {
  problem: Problem;
  gameId: string;
  card: Card;
}

const SCHEDULER = fsrs({ learning_steps: ["10m"], relearning_steps: ["10m"] });

export function newDrill(problem: Problem, gameId: string, now = new Date()): Drill {
  return { problem, gameId, card: createEmptyCard(now) };
}

export function isNew({ card }: Drill): boolean {
  return card.state === State.New;
}

/** A problem that is solved at first sight needs little repeating. */
export function graded(drill: Drill, isRight: boolean, now = new Date()): Drill {
  const grade = !isRight ? Rating.Again : isNew(drill) ? Rating.Easy : Rating.Good;
  // The scheduler refuses a clock that has been set back.
  const at = new Date(Math.max(+now, +(drill.card.last_review ?? 0)));
  return { ...drill, card: SCHEDULER.next(drill.card, at, grade).card };
}

/** Those that have come back, oldest first, and then the new ones, costliest first. */
export function dueDrills(drills: readonly Drill[], now = new Date()): Drill[] {
  const cost = ({ problem }: Drill): number => (problem.kind === "mate" ? 1 : problem.loss);
  return [
    ...drills.filter((drill) => !isNew(drill) && drill.card.due <= now).sort((a, b) => +a.card.due - +b.card.due),
    ...drills.filter(isNew).sort((a, b) => cost(b) - cost(a)),
  ];
}
