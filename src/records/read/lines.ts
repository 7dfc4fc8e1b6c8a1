import { InputError } from "../../base/errors.ts";
import type { NumberedLine } from "../../base/text.ts";
import type { Game } from "../game.ts";

/** Reads one game of a file, or throws an InputError. */
export type GameReader = () => Game;

/** Holds the longest game as one USI line. */
const MAX_LINE_LENGTH = 100_000;

/** The trimmed lines that are not blank, one at a time, since a file may hold thousands of games. */
export function* linesOf(text: string): Generator<NumberedLine> {
  let number = 0;
  for (const [, line = ""] of text.matchAll(/([^\r\n]*)(?:\r{0,2}\n|\r|$)/g)) {
    number++;
    const trimmed = line.replaceAll("\x1a", "").trim();
    if (trimmed !== "") yield { number, text: trimmed };
  }
}

export function placeOf(line: NumberedLine): string {
  return `line ${line.number}`;
}

export function checkLength({ text }: NumberedLine): void {
  if (text.length > MAX_LINE_LENGTH) throw new InputError(`it is longer than ${MAX_LINE_LENGTH} characters`);
}

/** Turns the errors that tsshogi returns into exceptions. */
export function unwrap<T>(result: T | Error): T {
  if (result instanceof Error) throw new InputError(result.message);
  return result;
}
