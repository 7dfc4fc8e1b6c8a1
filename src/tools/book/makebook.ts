// YaneuraOu's `makebook` command.
import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { Board } from "../../wasm/board.ts";
import { InputError, quote } from "../../base/errors.ts";
import type { CommandHandler } from "../../usi/command.ts";
import { foldersOf, notFound } from "../../node/disk-books.ts";
import { BOOK_OPTIONS } from "../../engine/book/play/options.ts";
import { readRoots, solveFile, writeNext } from "./commands.ts";
import type { ToolContext } from "./store.ts";

const USAGE = {
  peta_shock: "makebook peta_shock <input> <output> [shrink] [fast]",
  peta_shock_next: "makebook peta_shock_next <book> <output> <count> [eval_noise <sigma>] [seed <seed>]",
};

function solve(input: string, output: string, words: string[], context: ToolContext): Promise<string> {
  // `fast` chooses between two ways of working that are one here.
  const unknown = words.find((word) => word !== "shrink" && word !== "fast");
  if (unknown !== undefined) throw new InputError(`unknown word ${quote(unknown)}. The form is: ${USAGE.peta_shock}`);
  return solveFile(input, output, words.includes("shrink"), context);
}

function next(
  input: string,
  output: string,
  words: string[],
  rootsPath: string,
  context: ToolContext,
): Promise<string> {
  const pattern = /^([1-9]\d{0,8})(?: (?:eval_noise )?(\d{1,5}(?:\.\d+)?))?(?: seed (\d{1,15}))?$/;
  const [, count, noise = "0", seed = "1"] = pattern.exec(words.join(" ")) ?? [];
  if (count === undefined) throw new InputError(`the form is: ${USAGE.peta_shock_next}`);
  const roots = readRoots(existsSync(rootsPath) ? rootsPath : undefined, context);
  return writeNext(input, output, { roots, count: Number(count), noise: Number(noise), seed: Number(seed) }, context);
}

/** Relative names start from the folder in which the input is found. A name with spaces goes in double quotes. */
export const makebook: CommandHandler = async ({ rest }, { engine, notify }) => {
  const [kind = "", input, output, ...words] = Array.from(
    rest.matchAll(/"([^"]*)"|\S+/g),
    (word) => word[1] ?? word[0],
  );
  if (!Object.hasOwn(USAGE, kind) || input === undefined || output === undefined)
    throw new InputError(`the forms are: ${Object.values(USAGE).join("; ")}`);
  const bookDir = engine.options.get(BOOK_OPTIONS.folder);
  const folder = foldersOf(bookDir).find((base) => existsSync(base) && existsSync(resolve(base, input)));
  if (folder === undefined) throw notFound(input, bookDir);

  const [from, to] = [resolve(folder, input), resolve(folder, output)];
  const context = { board: new Board(engine.platform.core), warn: notify, report: () => undefined };
  try {
    const rootsPath = resolve(folder, "root_sfens.txt");
    notify(await (kind === "peta_shock" ? solve(from, to, words, context) : next(from, to, words, rootsPath, context)));
  } finally {
    context.board.dispose();
  }
};
