import { quote } from "../base/errors.ts";
import { parseMove } from "../shogi/move.ts";
import { MAX_DEPTH } from "../shogi/score.ts";
import type { Limits } from "../engine/limits.ts";

const NUMBER_FIELDS = ["btime", "wtime", "binc", "winc", "byoyomi", "movetime", "depth", "nodes"] as const;
type NumberField = (typeof NUMBER_FIELDS)[number];

/** Used when a faulty `go` has no limit left, since it must still be answered. */
const FALLBACK_MOVE_TIME = 1000;

function isNumberField(word: string): word is NumberField {
  return (NUMBER_FIELDS as readonly string[]).includes(word);
}

function isKeyword(word: string): boolean {
  return isNumberField(word) || ["infinite", "ponder", "searchmoves"].includes(word);
}

/** Clocks may be negative. */
const RANGES: Partial<Record<NumberField, [number, number]>> = {
  binc: [0, Infinity],
  winc: [0, Infinity],
  byoyomi: [0, Infinity],
  movetime: [0, Infinity],
  depth: [1, MAX_DEPTH],
  nodes: [1, Infinity],
};

/** Reads the arguments of `go` or `ponderhit`. What it cannot use is reported and left out. */
export function parseLimits(words: readonly string[], report: (fault: string) => void): Limits {
  const limits: Limits = {};
  const numbers: Partial<Record<NumberField, number>> = {};
  const faults: string[] = [];
  for (let index = 0; index < words.length; index++) {
    const word = words[index]!;
    if (word === "infinite" || word === "ponder") limits[word] = true;
    else if (word === "searchmoves") {
      limits.searchMoves = [];
      while (index + 1 < words.length && !isKeyword(words[index + 1]!)) {
        const move = parseMove(words[++index]!);
        if (move === undefined) faults.push(`${quote(words[index]!)} is not a move`);
        else limits.searchMoves.push(move);
      }
    } else if (!isNumberField(word)) faults.push(`unknown word ${quote(word)}`);
    else if (/^[+-]?\d+(\.\d+)?$/.test(words[index + 1] ?? ""))
      numbers[word] = Math.min(Math.trunc(Number(words[++index])), Number.MAX_SAFE_INTEGER);
    else faults.push(`${word} needs a number`);
  }

  for (const field of NUMBER_FIELDS) {
    const value = numbers[field];
    const [least, most] = RANGES[field] ?? [-Infinity, Infinity];
    if (value === undefined || (value >= least && value <= most)) continue;
    numbers[field] = value < least ? least : most;
    faults.push(`${field} ${value} is out of range, so ${numbers[field]} is used`);
  }

  const { btime, wtime, binc, winc, byoyomi, movetime, depth, nodes } = numbers;
  if ([btime, wtime, binc, winc, byoyomi].some((value) => value !== undefined)) {
    limits.clock = { time: [btime ?? 0, wtime ?? 0], increment: [binc ?? 0, winc ?? 0], byoyomi: byoyomi ?? 0 };
  }
  Object.assign(limits, { moveTime: movetime, depth, nodes });
  if (limits.searchMoves?.length === 0) delete limits.searchMoves;

  if (faults.length > 0) {
    report(faults.slice(0, 3).join("; "));
    if (Object.keys(numbers).length === 0 && !limits.infinite && !limits.ponder) limits.moveTime = FALLBACK_MOVE_TIME;
  }
  return limits;
}
