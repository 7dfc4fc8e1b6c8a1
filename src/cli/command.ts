// What the files in commands/ are written with.
import type { ArgumentsCamelCase, Argv, CommandModule } from "yargs";
import { InputError, quote } from "../base/errors.ts";

interface CommandSpec<Args> {
  command: string;
  describe: string;
  builder(parser: Argv): Argv<Args>;
  handler(args: ArgumentsCamelCase<Args>): void | Promise<void>;
}

/** Infers the handler's arguments from the builder. */
export function defineCommand<Args>(spec: CommandSpec<Args>): CommandModule<object, Args> {
  return spec;
}

/** A yargs option that takes a whole number in a range. `1,000` and `1_000` are read as 1000. */
export function wholeNumber(name: string, describe: string, min = 1, max = Number.MAX_SAFE_INTEGER) {
  const coerce = (given: unknown): number => {
    const text = String(Array.isArray(given) ? given.at(-1) : given).replace(/(?<=\d)[,_](?=\d{3})/g, "");
    const value = text.trim() === "" ? NaN : Number(text);
    if (Number.isInteger(value) && value >= min && value <= max) return value;
    const range = max === Number.MAX_SAFE_INTEGER ? `of at least ${min}` : `from ${min} to ${max}`;
    throw new InputError(`${name} must be a whole number ${range}, not ${quote(text)}`);
  };
  return { describe, type: "string", requiresArg: true, coerce } as const;
}

/** A yargs option that takes one text. Given twice, the last counts. */
export function oneText(describe: string) {
  const coerce = (given: unknown): string => String(Array.isArray(given) ? given.at(-1) : given);
  return { describe, type: "string", requiresArg: true, coerce } as const;
}

export function print(...lines: string[]): void {
  process.stdout.write(`${lines.join("\n")}\n`);
}
