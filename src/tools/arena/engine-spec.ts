import { InputError, quote } from "../../base/errors.ts";

/** Times are in milliseconds. `time`, `increment` and `byoyomi` make a clock. */
export interface PlayLimits {
  time?: number;
  increment?: number;
  byoyomi?: number;
  movetime?: number;
  nodes?: number;
  depth?: number;
}

/** A USI engine and how it is to play, as plain data. */
export interface EngineSpec {
  name: string;
  /** What workers on other machines call it, if not `name`. */
  knownAs?: string;
  /** A program and its arguments, run without a shell. */
  command: string;
  /** Its working folder, if not the current one. */
  folder?: string | undefined;
  options: Record<string, string>;
  limits: PlayLimits;
}

export function hasClock({ time, increment, byoyomi }: PlayLimits): boolean {
  return (time ?? increment ?? byoyomi) !== undefined;
}

/** Whether the engine's moves depend on the machine's speed. */
export function isTimed(limits: PlayLimits): boolean {
  return hasClock(limits) || limits.movetime !== undefined;
}

export function checkLimits(limits: PlayLimits): void {
  if (!Object.values(limits).some((value) => value > 0))
    throw new InputError("it has no limit: give nodes, depth, movetime, time or byoyomi");
  if (limits.byoyomi && limits.increment) throw new InputError("a clock has byoyomi or an increment, not both");
  if (hasClock(limits) && limits.movetime !== undefined) throw new InputError("give a clock or movetime, not both");
}

/** Splits at spaces outside quotes. A backslash escapes only a space, so that Windows paths stay as typed. */
export function splitCommand(command: string): [string, ...string[]] {
  const words: string[] = [];
  let word: string | undefined;
  for (const [token, double, single] of command.matchAll(/"([^"]*)"|'([^']*)'|\\ |[^]/g)) {
    if (token === '"' || token === "'") throw new InputError(`a quote is not closed in ${quote(command)}`);
    if (!/^\s$/.test(token)) word = (word ?? "") + (double ?? single ?? token.at(-1));
    else if (word !== undefined) {
      words.push(word);
      word = undefined;
    }
  }
  const [program, ...args] = word === undefined ? words : [...words, word];
  if (!program) throw new InputError("an engine's command is empty");
  return [program, ...args];
}

/** The inverse of `splitCommand`. */
export function joinCommand(words: string[]): string {
  return words.map((word) => (/^[^\s"'\\]+$/.test(word) ? word : `"${word.replaceAll('"', `"'"'"`)}"`)).join(" ");
}
