// Practice problems from a player's own mistakes, and the judging of answers to them.
import type { GameLine } from "../../shogi/game-line.ts";
import { Examiner, MATE_NODES } from "../examiner.ts";
import { costOf, markForLoss } from "../judge.ts";
import { legalMoves, MateFinder, positionAfter } from "../mates.ts";
import { sfensOf } from "../strategy.ts";
import type { GameAnalysis, PositionAnalysis, ReviewEngine, Side } from "../types.ts";
import type { Problem } from "./types.ts";

/** How many times longer than the review's is the search that a problem must hold under. */
export const CONFIRMING_FACTOR = 10;
const PROBLEMS_A_GAME = 3;
/** A longer mate is no fair test of a club player. */
const LONGEST_MATE = 15;
/** A move that loses this much is at least a mistake. */
const LEAST_LOSS = 0.1;
const LINE_MOVES = 9;

export interface Referee {
  engine: ReviewEngine;
  /** For each position of the review. */
  nodes: number;
  signal?: AbortSignal | undefined;
}

/** The side's costliest errors in a game, which are yet to be confirmed. */
export function candidatesOf(line: GameLine, { moves, positions }: GameAnalysis, side: Side): Problem[] {
  const sfens = sfensOf(line);
  const mateMissedBy = (number: number): string[] | undefined =>
    moves[number - 1]!.mark === "missed-mate" ? positions[number - 1]!.mate : undefined;
  return moves
    .filter((review) => {
      const mate = mateMissedBy(review.number);
      const isFair = mate ? mate.length <= LONGEST_MATE : review.loss >= LEAST_LOSS;
      return review.side === side && review.bestLine.length > 0 && isFair;
    })
    .sort((a, b) => Number(!mateMissedBy(a.number)) - Number(!mateMissedBy(b.number)) || costOf(b) - costOf(a))
    .slice(0, PROBLEMS_A_GAME)
    .map(({ number, move, bestLine, bestScore, loss }) => ({
      kind: mateMissedBy(number) ? "mate" : "move",
      sfen: sfens[number - 1]!,
      side,
      number,
      previous: line.moves[number - 2],
      played: [move],
      solution: mateMissedBy(number) ?? bestLine,
      score: bestScore,
      loss,
    }));
}

function examinerFor({ sfen }: Problem, { engine, nodes, signal }: Referee): Examiner {
  return new Examiner(sfen, engine.search, { nodes: nodes * CONFIRMING_FACTOR, solveMate: engine.solveMate, signal });
}

function finderFor({ engine, signal }: Referee): MateFinder {
  return new MateFinder(engine.solveMate, MATE_NODES * CONFIRMING_FACTOR, signal);
}

/** What the move loses against the best of `before`, and how the game would go on. */
async function tryMove(examiner: Examiner, before: PositionAnalysis, move: string) {
  const after = await examiner.examine([move]);
  const { loss } = await examiner.review([move], before, after);
  return { loss, line: [move, ...(after.lines[0]?.moves ?? [])].slice(0, LINE_MOVES) };
}

/** Undefined unless, under the longer search, the game's move is still wrong and the review's answer still right. */
export async function confirmProblem(candidate: Problem, referee: Referee): Promise<Problem | undefined> {
  if (candidate.kind === "mate") {
    const solution = await finderFor(referee).mate(positionAfter(candidate.sfen, []));
    const verdict = solution && (await judgeMateMove(candidate.sfen, candidate.played[0]!, referee));
    return verdict && !verdict.isRight ? { ...candidate, solution, played: verdict.line } : undefined;
  }
  const examiner = examinerFor(candidate, referee);
  const before = await examiner.examine([]);
  const best = before.lines[0]?.moves ?? [];
  if (best.length === 0 || best[0] === candidate.played[0]) return undefined;
  const answer = candidate.solution[0]!;
  if (answer !== best[0] && markForLoss((await tryMove(examiner, before, answer)).loss)) return undefined;
  const { loss, line } = await tryMove(examiner, before, candidate.played[0]!);
  if (loss < LEAST_LOSS) return undefined;
  return { ...candidate, played: line, solution: best.slice(0, LINE_MOVES), score: before.score, loss };
}

export interface Verdict {
  isRight: boolean;
  /** From the move that was tried: its refutation, or how play goes on. In a mate, the longest defence. */
  line: string[];
}

/** A move is right unless a review would mark it. */
export async function judgeMove(problem: Problem, move: string, referee: Referee): Promise<Verdict> {
  const { solution, played, score } = problem;
  if (move === solution[0]) return { isRight: true, line: solution };
  if (move === played[0]) return { isRight: false, line: played };
  const before = { score, lines: [{ moves: solution, score, depth: 0 }], nodes: 0 };
  const { loss, line } = await tryMove(examinerFor(problem, referee), before, move);
  return { isRight: !markForLoss(loss), line };
}

/** Any check that still mates is right, even a slower one. `sfen` is where the attacker stands now. */
export async function judgeMateMove(sfen: string, move: string, referee: Referee): Promise<Verdict> {
  const position = positionAfter(sfen, [move]);
  const replies = legalMoves(position);
  if (replies.length === 0) return { isRight: true, line: [move] };
  const { engine, nodes, signal } = referee;
  const { lines } = await engine.search({ position: { sfen, moves: [move] }, nodes, signal });
  const answer = lines[0]!.moves.filter((each) => each !== "win").slice(0, LINE_MOVES - 1);
  if (!position.checked) return { isRight: false, line: [move, ...answer] };
  // The search's reply goes first, so that an escape is the one that a player would choose.
  const defence = await finderFor(referee).defence(position, [...new Set([...answer.slice(0, 1), ...replies])]);
  if (defence.escape === undefined) return { isRight: true, line: [move, ...defence.longest] };
  return { isRight: false, line: [move, ...(defence.escape === answer[0] ? answer : [defence.escape])] };
}
