import { InputError, quote } from "../base/errors.ts";
import { POSITION_FAULTS } from "./faults.ts";
import { START_SFEN } from "./sfen.ts";

export const MAX_GAME_PLIES = 10_000;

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
  if (!start[0]) throw new InputError(POSITION_FAULTS.noPosition());
  if (start[0] !== "startpos") return { sfen: start.join(" "), moves };
  if (start[1] !== undefined) throw new InputError(POSITION_FAULTS.afterStartpos(quote(start[1])));
  return { sfen: START_SFEN, moves };
}

/** As the arguments of USI's `position`. */
export function formatGameLine({ sfen, moves }: GameLine): string {
  return (sfen === START_SFEN ? "startpos" : `sfen ${sfen}`) + (moves.length > 0 ? ` moves ${moves.join(" ")}` : "");
}
