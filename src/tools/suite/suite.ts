// Best-move problems: their file, and the job that puts one to an engine.
import { InputError, quote } from "../../base/errors.ts";
import { loadCore } from "../../node/platform.ts";
import { readListFile } from "../../node/position-file.ts";
import type { GameLine } from "../../shogi/game-line.ts";
import { parseMove } from "../../shogi/move.ts";
import { Board } from "../../wasm/board.ts";
import type { EngineSpec } from "../arena/engine-spec.ts";
import type { Answer } from "../arena/usi-engine.ts";
import type { JobKind } from "../kit/job.ts";

export interface Problem {
  line: number;
  position: GameLine;
  /** Any of these solves it. */
  answers: string[];
}

export interface ProblemJob {
  engine: EngineSpec;
  position: GameLine;
  timeout?: number | undefined;
}

/** `fault` says why there is no move. */
export type Attempt = Answer | { move: null; fault: string };

export const PROBLEM_JOB: JobKind<ProblemJob, Attempt> = { name: "problem", runsOn: "inline" };

function parseProblem(text: string, board: Board): Omit<Problem, "line"> {
  const words = text.split(/[\s,;"]+/).filter((word) => word !== "");
  const hasList = words.includes("bestmove");
  const at = words.indexOf(hasList ? "bestmove" : "moves");
  // Only a rating, which is a number, may follow the answer.
  const rest = words.slice(at + 1);
  const ratingAt = rest.findIndex((word) => /^[+-]?[\d.]+%?$/.test(word));
  const answers = ratingAt < 0 ? rest : rest.slice(0, ratingAt);
  if (at < 0 || answers.length === 0)
    throw new InputError('there is no answer: write the position, then "moves" or "bestmove" and the move');
  if (!hasList && answers.length > 1)
    throw new InputError(`${quote(answers.join(" "))} is more than one move: put "bestmove" before the answer`);
  board.setGame(words.slice(0, at).join(" "));
  for (const answer of answers) {
    const move = parseMove(answer);
    if (answer !== "win" && (move === undefined || !board.isLegal(move)))
      throw new InputError(`the answer ${quote(answer)} is not a legal move`);
  }
  return { position: board.toGameLine(), answers };
}

export function readProblems(path: string): Problem[] {
  const board = new Board(loadCore());
  return readListFile(path, "problems", (text, line) => ({ line, ...parseProblem(text, board) }));
}
