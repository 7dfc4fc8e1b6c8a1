// One problem on the board, from the question to the verdict.
import { batch } from "@preact/signals";
import { type Move, Position, Record as GameRecord } from "tsshogi";
import type { Verdict } from "../../src/review/player/problems.ts";
import type { Drill } from "./drills.ts";
import { BROWSING, type Practising } from "./mode.ts";
import { readLine } from "./moves.ts";
import { gameLineTo, positionOf } from "./nodes.ts";
import type { Store } from "./store.ts";

export function startDrill(store: Store, drill: Drill): void {
  const record = new GameRecord(Position.newBySFEN(drill.problem.sfen)!);
  const wasFlipped = store.exercise?.wasFlipped ?? store.settings.value.flipped;
  batch(() => {
    store.mode.value = {
      kind: "practising",
      drill,
      record,
      question: record.first,
      stage: "asking",
      line: [],
      isGraded: false,
      wasFlipped,
    };
    store.configure({ flipped: drill.problem.side === "white" });
    store.view.value = "board";
    store.announcement.value = undefined;
  });
}

export function stopPractice(store: Store): void {
  const practice = store.exercise;
  if (!practice) return;
  store.mode.value = BROWSING;
  store.configure({ flipped: practice.wasFlipped });
}

/** Lays `line` out from the question, in place of any other, and shows its first `shown` moves. */
function present(store: Store, practice: Practising, shown: number): void {
  const { record, question, line } = practice;
  record.gotoNode(question);
  record.removeNextMove();
  for (const move of readLine(positionOf(question), line)) record.append(move);
  record.goto(question.ply + shown);
  store.mode.value = practice;
}

export function answer(store: Store, practice: Practising, move: Move): void {
  present(store, { ...practice, stage: "judging", line: [move.usi] }, 1);
}

/** In a mate, a right check is answered at once, and the player goes on. */
export function takeVerdict(store: Store, practice: Practising, { isRight, line }: Verdict): void {
  const goesOn = isRight && practice.drill.problem.kind === "mate" && line.length > 1;
  if (!goesOn) return present(store, { ...practice, stage: isRight ? "right" : "wrong", line }, isRight ? 1 : 2);
  const { record } = practice;
  record.goto(Infinity);
  record.append(record.position.createMoveByUSI(line[1]!)!);
  store.mode.value = { ...practice, question: record.current, stage: "asking", line: [] };
}

export function tryAgain(store: Store, practice: Practising): void {
  present(store, { ...practice, stage: "asking", line: [] }, 0);
}

/** From where the player stands, if that is on the way of the solution, or else from the start. */
export function reveal(store: Store, practice: Practising): void {
  const { solution } = practice.drill.problem;
  const { moves } = gameLineTo(practice.question);
  const isOnTheWay = moves.every((move, index) => move === solution[index]);
  const question = isOnTheWay ? practice.question : practice.record.first;
  present(store, { ...practice, question, stage: "revealed", line: solution.slice(question.ply) }, 1);
}
