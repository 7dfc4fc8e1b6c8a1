import { InputError, quote } from "../base/errors.ts";
import { START_SFEN } from "./sfen.ts";

/** A start position and the moves from it, as text that has not been checked against the rules. */
export interface GameLine {
  sfen: string;
  moves: string[];
}

/** Reads any spelling of a position: a bare SFEN, `sfen …`, `startpos` or `position …`, each with optional `moves …`. */
export function parseGameLine(text: string): GameLine {
  const words = text.trim().split(/\s+/);
  if (words[0] === "position") words.shift();
  const movesAt = words.indexOf("moves");
  const start = movesAt < 0 ? words : words.slice(0, movesAt);
  const moves = movesAt < 0 ? [] : words.slice(movesAt + 1);
  if (start[0] === "sfen") start.shift();
  if (!start[0]) throw new InputError("no position is given: write startpos or an SFEN");
  if (start[0] !== "startpos") return { sfen: start.join(" "), moves };
  if (start[1] !== undefined)
    throw new InputError(`${quote(start[1])} follows startpos: moves need the word "moves" before them`);
  return { sfen: START_SFEN, moves };
}

/** As the arguments of USI's `position`. */
export function formatGameLine({ sfen, moves }: GameLine): string {
  return (sfen === START_SFEN ? "startpos" : `sfen ${sfen}`) + (moves.length > 0 ? ` moves ${moves.join(" ")}` : "");
}
