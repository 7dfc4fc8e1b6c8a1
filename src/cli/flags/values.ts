// The kinds of value that a flag takes, as yargs options. Given twice, the last counts.
import { type DurationRange, parseDuration } from "../../base/duration.ts";
import { InputError, quote } from "../../base/errors.ts";

function valued<T>(describe: string, parse: (text: string) => T) {
  const coerce = (given: unknown): T => parse(String([given].flat().at(-1)));
  return { describe, type: "string", requiresArg: true, coerce } as const;
}

export function oneText(describe: string) {
  return valued(describe, (text) => text);
}

export function manyTexts(describe: string) {
  return { ...oneText(describe), coerce: (given: unknown): string[] => [given].flat().map(String) };
}

/** In any case. */
export function oneOf<Choice extends string>(describe: string, choices: readonly Choice[]) {
  const spell = (text: string) =>
    (choices.find((choice) => choice.toLowerCase() === text.toLowerCase()) ?? text) as Choice;
  return { ...valued(describe, spell), choices };
}

export function toggle(describe: string) {
  return { describe, type: "boolean", default: false } as const;
}

/** `1,000` and `1_000` are read as 1000. */
export function wholeNumber(name: string, describe: string, min = 1, max = Number.MAX_SAFE_INTEGER) {
  return valued(describe, (given) => {
    const text = given.replace(/(?<=\d)[,_](?=\d{3})/g, "");
    const value = Number(text.trim() || NaN);
    if (Number.isInteger(value) && value >= min && value <= max) return value;
    const range = max === Number.MAX_SAFE_INTEGER ? `of at least ${min}` : `from ${min} to ${max}`;
    throw new InputError(`${name} must be a whole number ${range}, not ${quote(text)}`);
  });
}

export function realNumber(name: string, describe: string, min = 0, max = 1) {
  return valued(describe, (text) => {
    const value = Number(text.trim() || NaN);
    if (value >= min && value <= max) return value;
    throw new InputError(`${name} must be a number from ${min} to ${max}, not ${quote(text)}`);
  });
}

/** In milliseconds. */
export function duration(name: string, describe: string, range?: DurationRange) {
  return valued(describe, (text) => parseDuration(name, text, range));
}

export const OVERWRITE_OPTION = { overwrite: toggle("Replace whatever the output file holds") } as const;
