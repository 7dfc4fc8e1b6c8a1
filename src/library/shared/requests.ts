// Between the library's plain data and the engine's own types.
import { InputError, quote } from "../../base/errors.ts";
import type { Limits } from "../../engine/limits.ts";
import type { Progress } from "../../engine/result.ts";
import { type GameLine, parseGameLine } from "../../shogi/game-line.ts";
import { formatMove, type Move, parseMove } from "../../shogi/move.ts";
import { reportScore } from "../../shogi/score.ts";
import type { Board } from "../../wasm/board.ts";
import { checkCount, checkFields, checkTexts, checkTime, refuse } from "./checks.ts";
import type { Clock, Position, SearchProgress, SearchRequest } from "./types.ts";

const CLOCK_FIELDS = ["blackTime", "whiteTime", "blackIncrement", "whiteIncrement", "byoyomi"] as const;

export function toGameLine(position: Position = "startpos"): GameLine {
  if (typeof position === "string") return parseGameLine(position);
  if (typeof position !== "object") refuse("position", "a string or an object", position);
  checkFields("position", position, ["sfen", "moves"]);
  const { sfen = "startpos", moves = [] } = position;
  if (typeof sfen !== "string") refuse("sfen", "a string", sfen);
  const start = parseGameLine(sfen);
  return { sfen: start.sfen, moves: [...start.moves, ...checkTexts("moves", moves)] };
}

function toClock(clock: Clock): Limits["clock"] {
  checkFields("clock", clock, CLOCK_FIELDS);
  if (CLOCK_FIELDS.every((field) => clock[field] === undefined)) throw new InputError("the clock has no time on it");
  const read = (field: keyof Clock): number => checkTime(field, clock[field], field.endsWith("Time")) ?? 0;
  return {
    time: [read("blackTime"), read("whiteTime")],
    increment: [read("blackIncrement"), read("whiteIncrement")],
    byoyomi: read("byoyomi"),
  };
}

function toSearchMoves(texts: readonly string[], board: Board): Move[] {
  if (checkTexts("searchMoves", texts).length === 0) throw new InputError("searchMoves is empty");
  return texts.map((text) => {
    const move = parseMove(text);
    if (move !== undefined && board.isLegal(move)) return move;
    throw new InputError(`searchMoves: ${quote(text)} is not a legal move in ${board.sfen}`);
  });
}

export function toLimits({ depth, nodes, moveTime, clock, searchMoves }: SearchRequest, board: Board): Limits {
  return {
    depth: checkCount("depth", depth),
    nodes: checkCount("nodes", nodes),
    moveTime: checkTime("moveTime", moveTime),
    clock: clock === undefined ? undefined : toClock(clock),
    searchMoves: searchMoves === undefined ? undefined : toSearchMoves(searchMoves, board),
  };
}

export function describeProgress(
  { lines, nodes, time, hashfull }: Progress,
  name?: (moves: string[]) => string[],
): SearchProgress {
  return {
    lines: lines.map(({ moves, score, bound, depth, selectiveDepth }) => ({
      moves: moves.map(formatMove),
      ...(name && { names: name(moves.map(formatMove)) }),
      score: reportScore(score),
      bound,
      depth,
      selectiveDepth,
    })),
    nodes,
    nps: Math.round((nodes * 1000) / Math.max(time, 1)),
    time: Math.round(time),
    hashfull,
  };
}
