import { InputError } from "../../base/errors.ts";
import { OPTIONS } from "../../engine/options.ts";
import { isSameFile } from "../../node/files.ts";
import { findNext, readRoots, writeNext } from "../../tools/book/commands.ts";
import { BOOK_ANALYSIS, dig as digBook } from "../../tools/book/dig.ts";
import { DEFAULT_MAX_PLY } from "../../tools/book/solve/next.ts";
import { withBookOutput } from "../../tools/book/store.ts";
import { defineCommand } from "../command.ts";
import { openRunner, QUEUE_OPTION } from "../flags/runner.ts";
import { evaluationOf, SEARCH_OPTIONS, SEED_OPTION } from "../flags/search.ts";
import { duration, oneText, OVERWRITE_OPTION, realNumber, wholeNumber } from "../flags/values.ts";
import { interruptible } from "../interruptible.ts";
import { INPUT, pathArgument, runTool, SKIP_OPTION } from "./context.ts";

const DEFAULT_NODES = 1_000_000;

function choiceOptions(noise: number) {
  return {
    roots: oneText("A file of positions to start from; by default the start position"),
    noise: {
      ...realNumber("--noise", "Deviation of the noise on each position's leaves, in centipawns", 0, 32000),
      default: noise,
    },
    seed: SEED_OPTION,
    "max-ply": { ...wholeNumber("--max-ply", "The last move number to reach", 1, 10000), default: DEFAULT_MAX_PLY },
  };
}

export const next = defineCommand({
  command: "next <book> [out]",
  describe: "List the positions most worth analysing",
  builder: (parser) =>
    parser
      .positional("book", INPUT)
      .positional("out", { describe: "The file for the SFENs; by default they are printed", type: "string" })
      .options({
        count: { ...wholeNumber("--count", "Positions for each root"), default: 100 },
        ...choiceOptions(0),
        ...SKIP_OPTION,
        ...OVERWRITE_OPTION,
      }),
  handler: ({ book, out, roots, count, noise, seed, maxPly, skipBadLines, overwrite }) =>
    runTool(
      (context) => {
        const options = { roots: readRoots(roots, context), count, noise, seed, maxPly };
        if (out !== undefined && roots !== undefined && !overwrite && isSameFile(out, roots))
          throw new InputError(`${out} holds the roots: choose another name, or add --overwrite`);
        return out === undefined ? findNext(book, options, context) : writeNext(book, out, options, context);
      },
      { skipBadLines, overwrite },
    ),
});

export const dig = defineCommand({
  command: "dig <book>",
  describe: "Grow a book: choose, analyse, add, solve, and again",
  builder: (parser) =>
    parser.positional("book", pathArgument("The book to make, or to go on with")).options({
      time: duration("--time", "Stop after this long: 90s, 10m, 8h or 2d", { bare: "none", min: 1 }),
      positions: wholeNumber("--positions", "Stop when the book holds this many positions"),
      multipv: { ...wholeNumber("--multipv", "Moves for each position", 1, OPTIONS.multiPv.max), default: 4 },
      ...SEARCH_OPTIONS,
      ...QUEUE_OPTION,
      nodes: { ...SEARCH_OPTIONS.nodes, defaultDescription: `${DEFAULT_NODES}, without --depth` },
      batch: wholeNumber("--batch", "Positions to analyse between two solvings; by default it grows with the book"),
      ...choiceOptions(30),
    }),
  async handler(args) {
    const { book, positions, batch, noise, seed, maxPly, depth } = args;
    if (args.time === undefined && positions === undefined) throw new InputError("dig needs --time or --positions");
    const ending = new AbortController();
    if (args.time !== undefined) setTimeout(() => ending.abort(), args.time).unref();
    const analysis = {
      evaluation: evaluationOf(args),
      lineCount: args.multipv,
      nodes: args.nodes ?? (depth === undefined ? DEFAULT_NODES : undefined),
      depth,
    };
    const runner = await openRunner(BOOK_ANALYSIS, args);
    await interruptible(runner, (interruption) => {
      interruption.addEventListener("abort", () => ending.abort());
      return runTool((context) => {
        const plan = { analysis, positions, batch, noise, seed, maxPly, signal: ending.signal };
        const roots = readRoots(args.roots, context);
        // Digging reads the file as a book, and so refuses anything else.
        return withBookOutput(book, { ...context, overwrites: true }, () =>
          digBook(book, { ...plan, roots }, runner, context),
        );
      });
    });
  },
});
