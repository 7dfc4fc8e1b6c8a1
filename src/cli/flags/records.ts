// The game records that a command is given.
import { InputError } from "../../base/errors.ts";
import { STANDARD_INPUT } from "../../tools/kit/record-files.ts";

export const RECORD_FILES = {
  describe: "KIF, KI2, CSA, JKF, USI or SFEN files, or folders; - or none for standard input",
  type: "string",
  array: true,
} as const;

/** yargs drops a lone `-` from a list of positionals, and sets aside what follows `--`. */
export function pathsOf(files: string[], rest: (string | number)[]): string[] {
  const paths = [...files, ...rest.slice(1).map(String)];
  if (process.argv.includes(STANDARD_INPUT) || (paths.length === 0 && !process.stdin.isTTY)) paths.push(STANDARD_INPUT);
  if (paths.length === 0) throw new InputError("name a game record or a folder, or send a record to standard input");
  return paths;
}
