import { InputError } from "../../base/errors.ts";
import { at, type Notice } from "../../base/notice.ts";
import type { NumberedLine } from "../../base/text.ts";
import { RECORD_FAULTS } from "../faults.ts";
import type { Game } from "../game.ts";

/** Reads one game of a file, or throws an InputError. */
export type GameReader = () => Game;

/** Holds the longest game as one USI line. */
const MAX_LINE_LENGTH = 100_000;

/** Ten for each move of the largest record. */
export const MAX_GAME_LINES = 500_000;

/** A line, or a path in JSON. */
export type Place = string | Notice;

export function placeOf(line: NumberedLine): Notice {
  return RECORD_FAULTS.line(line.number);
}

export function checkLength({ text }: NumberedLine): void {
  if (text.length > MAX_LINE_LENGTH) throw new InputError(RECORD_FAULTS.longLine(MAX_LINE_LENGTH));
}

/** Adds a line to those of a game. */
export function addLine(lines: NumberedLine[], line: NumberedLine): void {
  if (lines.push(line) > MAX_GAME_LINES)
    throw new InputError(at(placeOf(line), RECORD_FAULTS.manyLines(MAX_GAME_LINES)));
}

/** Turns the errors that tsshogi returns into exceptions. */
export function unwrap<T>(result: T | Error): T {
  if (result instanceof Error) throw new InputError(result.message);
  return result;
}
