import { mergeFiles, solveFile } from "../../tools/book/commands.ts";
import { defineCommand } from "../command.ts";
import { oneText, OVERWRITE_OPTION, toggle, wholeNumber } from "../flags/values.ts";
import { INPUT, OUTPUT, pathArgument, runTool, SKIP_OPTION } from "./context.ts";

const OUT_OPTION = { ...oneText(OUTPUT.describe), alias: "o", demandOption: true } as const;

export const convert = defineCommand({
  command: "convert <in> <out>",
  describe: "Write a book sorted, canonical and without duplicates",
  builder: (parser) =>
    parser
      .positional("in", INPUT)
      .positional("out", OUTPUT)
      .options({ ...SKIP_OPTION, ...OVERWRITE_OPTION }),
  handler: (args) => runTool((context) => mergeFiles([args.in], args.out, context), args),
});

export const merge = defineCommand({
  command: "merge <books..>",
  describe: "Join books: counts add up, and later values win",
  builder: (parser) =>
    parser
      .positional("books", { ...pathArgument("Books in .db or .ybb"), array: true })
      .options({ out: OUT_OPTION, ...SKIP_OPTION, ...OVERWRITE_OPTION }),
  handler: (args) => runTool((context) => mergeFiles(args.books, args.out, context), args),
});

export const fromGames = defineCommand({
  command: "from-games <games..>",
  describe: "Make a book with counts from game records",
  builder: (parser) =>
    parser
      .positional("games", { ...pathArgument("Files in KIF, KI2, CSA, JKF or USI, or folders of them"), array: true })
      .options({
        out: OUT_OPTION,
        "max-ply": { ...wholeNumber("--max-ply", "The last move number to use"), default: 32 },
        "min-count": { ...wholeNumber("--min-count", "Leave out moves played in fewer games"), default: 1 },
        ...OVERWRITE_OPTION,
      }),
  async handler({ games, out, maxPly, minCount, overwrite }) {
    const { bookFromGames } = await import("../../tools/book/from-games.ts");
    await runTool((context) => bookFromGames(games, out, { maxPly, minCount }, context), { overwrite });
  },
});

export const solve = defineCommand({
  command: "solve <in> <out>",
  describe: "Give every move its min-max value (peta-shock)",
  builder: (parser) =>
    parser
      .positional("in", INPUT)
      .positional("out", OUTPUT)
      .options({
        shrink: toggle("Keep only the moves with the best value"),
        ...SKIP_OPTION,
        ...OVERWRITE_OPTION,
      }),
  handler: (args) => runTool((context) => solveFile(args.in, args.out, args.shrink, context), args),
});
