import { quote } from "../core/errors.ts";
import { parseMove } from "../core/move.ts";
import type { Limits } from "../engine/limits.ts";

const NUMBER_FIELDS = ["btime", "wtime", "binc", "winc", "byoyomi", "movetime", "depth", "nodes"] as const;
type NumberField = (typeof NUMBER_FIELDS)[number];

/** Used when a faulty `go` has no limit left, since it must still be answered. */
const FALLBACK_MOVE_TIME = 1000;

function isNumberField(word: string): word is NumberField {
  return (NUMBER_FIELDS as readonly string[]).includes(word);
}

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
      for (let move; (move = parseMove(words[index + 1] ?? "")) !== undefined; index++) limits.searchMoves.push(move);
    } else if (!isNumberField(word)) faults.push(`unknown word ${quote(word)}`);
    else if (/^[+-]?\d+(\.\d+)?$/.test(words[index + 1] ?? ""))
      numbers[word] = Math.min(Math.trunc(Number(words[++index])), Number.MAX_SAFE_INTEGER);
    else faults.push(`${word} needs a number`);
  }

  const { btime, wtime, binc, winc, byoyomi, movetime } = numbers;
  const notNegative = (value = 0): number => Math.max(0, value);
  if ([btime, wtime, binc, winc, byoyomi].some((value) => value !== undefined)) {
    limits.clock = {
      time: [btime ?? 0, wtime ?? 0],
      increment: [notNegative(binc), notNegative(winc)],
      byoyomi: notNegative(byoyomi),
    };
  }
  if (movetime !== undefined) limits.moveTime = notNegative(movetime);
  for (const field of ["depth", "nodes"] as const) {
    const value = numbers[field];
    if (value === undefined) continue;
    if (value < 1) faults.push(`${field} ${value} is out of range, so 1 is used`);
    limits[field] = Math.max(1, value);
  }
  if (limits.searchMoves?.length === 0) delete limits.searchMoves;

  if (faults.length > 0) {
    report(faults.slice(0, 3).join("; "));
    if (Object.keys(numbers).length === 0 && !limits.infinite && !limits.ponder) limits.moveTime = FALLBACK_MOVE_TIME;
  }
  return limits;
}
