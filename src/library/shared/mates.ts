// The calls of the mate solver, in the worker. The engine stands at the request's position.
import { InputError, quote } from "../../base/errors.ts";
import type { Engine } from "../../engine/engine.ts";
import { type MateLimits, solveMate } from "../../engine/mate.ts";
import { describeMate, type Namer } from "../../engine/mate/describe.ts";
import { parseSolution, pose, PROBLEM_FAULTS } from "../../engine/mate/pose.ts";
import { MATE_RULES } from "../../engine/mate/prover.ts";
import { POST_SEARCH_LEVELS } from "../../engine/options.ts";
import { parseMove } from "../../shogi/move.ts";
import { checkChoice, checkCount, checkTexts, checkTime, refuse } from "./checks.ts";
import { namer } from "./describe.ts";
import type { Calls } from "./messages.ts";
import type { MateLine, MateMoveResult, MateResult } from "./types.ts";

type Request = Calls["solveMate"][0];

interface Context {
  signal: AbortSignal;
  report(progress: MateResult): void;
}

function limitsOf({ moveTime, nodes, rules, level }: Request): MateLimits {
  checkChoice("rules", rules, MATE_RULES);
  checkChoice("level", level, POST_SEARCH_LEVELS);
  return { timeLimit: checkTime("moveTime", moveTime), nodeLimit: checkCount("nodes", nodes), level };
}

function namerFor(engine: Engine, { notation }: Request): Namer | undefined {
  return notation === undefined ? undefined : namer(engine.board, notation);
}

export async function solveMateCall(
  engine: Engine,
  request: Request,
  { signal, report }: Context,
): Promise<MateResult> {
  const { board } = engine;
  const limits = limitsOf(request);
  const name = namerFor(engine, request);
  checkChoice("defends", request.defends, [true, false]);
  const { rules, defends } = pose(board, request);
  const { check = false } = request;
  if (check && defends) throw new InputError(PROBLEM_FAULTS.checkNeedsAttacker());
  const solution = typeof check === "boolean" ? undefined : parseSolution(board, checkTexts("check", check));

  signal.addEventListener("abort", () => engine.stop());
  const question = { ...limits, rules, defends, check: check ? { solution } : undefined };
  const result = await solveMate(engine, question, (progress) =>
    report(describeMate(progress, progress.time, defends, name)),
  );
  return describeMate(result, result.time, defends, name);
}

export async function checkMateMove(
  engine: Engine,
  request: Calls["checkMateMove"][0],
  { signal }: Context,
): Promise<MateMoveResult> {
  const { board } = engine;
  const { move } = request;
  const limits = limitsOf(request);
  const name = namerFor(engine, request);
  if (typeof move !== "string") refuse("move", "a string", move);
  const parsed = parseMove(move);
  if (parsed === undefined || !board.isLegal(parsed))
    throw new InputError(`${quote(move)} is illegal in ${board.sfen}`);
  const { rules } = pose(board, { rules: request.rules, defends: false });
  engine.setPosition({ sfen: board.sfen, moves: [move] });
  if (!engine.board.inCheck) {
    const noLine = { moves: [], ...(name && { names: [] }), isShortest: false, unprovenPlies: 0 };
    return { status: "nomate", isCheck: false, plies: null, defence: null, ...noLine, nodes: 0, time: 0 };
  }

  signal.addEventListener("abort", () => engine.stop());
  const found = await solveMate(engine, { ...limits, rules, defends: true });
  const after = describeMate(found, found.time, false);
  const isMate = after.status === "mate";
  function fromMove({ moves: rest, isShortest, unprovenPlies }: MateLine): MateLine {
    const moves = isMate ? [move, ...rest] : [];
    return {
      moves,
      ...(name && { names: name(moves) }),
      isShortest,
      unprovenPlies: unprovenPlies && unprovenPlies + 1,
    };
  }
  const leading = (after.tsume ?? after).moves;
  return {
    ...after,
    ...fromMove(after),
    ...(after.tsume && { tsume: { plies: leading.length + 1, ...fromMove(after.tsume) } }),
    isCheck: true,
    plies: isMate ? leading.length + 1 : null,
    defence: leading[0] ?? after.escape ?? null,
  };
}
