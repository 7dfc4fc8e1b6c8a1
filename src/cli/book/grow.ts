import { DEFAULT_MAX_PLY } from "../../tools/book/solve/next.ts";
import { findNext, readRoots, writeNext } from "../../tools/book/commands.ts";
import { BOOK_ANALYSIS, dig as digBook } from "../../tools/book/dig.ts";
import { openRunner, QUEUE_OPTION } from "../flags/runner.ts";
import { InputError, quote } from "../../base/errors.ts";
import { OPTIONS } from "../../engine/options.ts";
import { defineCommand, oneText, wholeNumber } from "../command.ts";
import { interruptible } from "../interruptible.ts";
import { realNumber, SEARCH_OPTIONS, SEED_OPTION } from "../flags/training.ts";
import { INPUT, pathArgument, runTool, SKIP_OPTION } from "./context.ts";

const DEFAULT_NODES = 1_000_000;
const MILLISECONDS = { s: 1000, m: 60_000, h: 3_600_000, d: 86_400_000 };
const MAX_DAYS = 24;

/** A bare number is refused: whichever unit it meant, the wrong guess would be costly. */
function parseTime(text: string): number {
  const [, amount, unit] = /^(\d*\.?\d+) ?([smhd])$/.exec(text.trim()) ?? [];
  const time = Math.round(Number(amount) * MILLISECONDS[unit as keyof typeof MILLISECONDS]);
  if (time > 0 && time <= MAX_DAYS * MILLISECONDS.d) return time;
  throw new InputError(`--time must be a time such as 90s, 10m, 1.5h or 2d, up to ${MAX_DAYS}d, not ${quote(text)}`);
}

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
      }),
  handler: ({ book, out, roots, count, noise, seed, maxPly, skipBadLines }) =>
    runTool((context) => {
      const options = { roots: readRoots(roots, context), count, noise, seed, maxPly };
      return out === undefined ? findNext(book, options, context) : writeNext(book, out, options, context);
    }, skipBadLines),
});

export const dig = defineCommand({
  command: "dig <book>",
  describe: "Grow a book: choose, analyse, add, solve, and again",
  builder: (parser) =>
    parser.positional("book", pathArgument("The book to make, or to go on with")).options({
      time: oneText("Stop after this long: 90s, 10m, 8h or 2d"),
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
    if (args.time !== undefined) setTimeout(() => ending.abort(), parseTime(args.time)).unref();
    const analysis = {
      evaluation: { evalDir: args.eval ?? "", fvScale: args.fvScale },
      lineCount: args.multipv,
      nodes: args.nodes ?? (depth === undefined ? DEFAULT_NODES : undefined),
      depth,
    };
    const runner = await openRunner(BOOK_ANALYSIS, args);
    await interruptible(runner, (interruption) => {
      interruption.addEventListener("abort", () => ending.abort());
      return runTool((context) => {
        const plan = { analysis, positions, batch, noise, seed, maxPly, signal: ending.signal };
        return digBook(book, { ...plan, roots: readRoots(args.roots, context) }, runner, context);
      });
    });
  },
});
